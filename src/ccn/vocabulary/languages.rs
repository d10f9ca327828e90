//! The table of languages. English is the first row.
//!
//! Commas separate a role's phrases, and spaces the words of a phrase. `a|b` is either word, and a word
//! with `?` after it may be left out.

use super::Role::{self, *};

pub(super) struct Language {
    /// The names of R O Y G B P K W, or none.
    pub colours: &'static [&'static str],
    pub words: &'static [(Role, &'static str)],
}

#[rustfmt::skip]
pub(super) const LANGUAGES: &[Language] = &[
    // English
    Language {
        colours: &["red", "orange", "yellow", "green", "blue", "purple", "black", "white"],
        words: &[
            (LeadIn, "I|I'll|I'm will|shall|am|now? play|move|go|reply|open|playing|moving with?"),
            (LeadIn, "my first|opening? move|turn|reply|answer|response|go is?"),
            (Filler, "ok|okay|so|well|now|anyway|right|and|here|here's|is"),
            (Assent, "ok|okay|alright"),
            (MoveLabel, "move|turn"),
            (LeadOut, "is my move, your turn|move|go, over to you, good luck, it is"),
            (Plays, "plays|moves"),
            (Round, "round"),
            (Game, "game"),
            (Pass, "pass|passes"), (IPass, "I pass|passes"),
            (Resign, "resign|resigns"), (IResign, "I resign|resigns"),
            (PassTypo, "passs|psas|apss|passed"),
            (If, "if"), (Then, "then"), (Or, "or"), (Conjunction, "and|but|or|so"), (To, "to"),
            (ContinuesSentence, "is|isn't|are|was|wasn't|were|would|wouldn't|could|couldn't|might|may|should"),
            (ContinuesSentence, "will|won't|can|can't|has|had|does|doesn't|did|looks|looked|seems|seemed"),
            (ContinuesSentence, "wins|loses|blocks|gives|leaves|but|or|instead|if|unless"),
            (Plan, "if|unless|or|when|next|later"),
            (NotATurn, "the|me|it|on|by|through|myself|is|was|or|if|would|already|this"),
            (NeverEndsSentence, "about|of|with|than|after|before|to|for|or|and|like|not|that|the|maybe"),
            (NeverEndsSentence, "playing|played|considered|considering|expected"),
            (EndsSentence, "for playing"),
            (NeverStartsName, "if|I|I'm|I'll|your|my|good|hi|hello|thanks|ok|well|nice|sorry|or"),
            (NeverStartsName, "note|ps|p.s|edit|hint|idea|plan|threat|example"),
            (Remark, "to|is|has|wins|won|resigns|passes|moves|plays"),
            (CommonWord, "a|about|after|again|and|anyone|are|as|at|be|because|before|below|but|by"),
            (CommonWord, "can|closed|closes|could|deadline|did|does|ends|for|form|from|had|has|here"),
            (CommonWord, "how|i|if|in|into|is|it|link|list|looks|may|me|might|my|not|notation|now"),
            (CommonWord, "number|of|on|only|open|opened|opens|or|order|our|out|page|please|seems"),
            (CommonWord, "sheet|should|so|soon|starts|that|the|then|there|this|to|today|tomorrow"),
            (CommonWord, "tonight|up|us|was|we|were|when|which|will|with|would|you|your"),
            (NotATagName, "bed|ref|rev|ed|block|back|while|write|terms|stats|roles"),
            (Agree, "agreed, I agree|accept, accepted, draw accepted|agreed"),
            (Via, "via|then|into|onto|x"), (From, "from"), (Over, "over"),
            (Correction, "meant|correction|corrected|typo|oops|whoops|instead|rather|actually, I mean"),
            (Correction, "make|scratch that|it, take that|it back, changed|changing|change my|it|that|to"),
            (Hindsight, "nearly|almost|not, instead of, rather than, should|could|would|might have"),
            (Draw, "draw|drawn|stalemate, a tie, call it even|quits"), (Forwarded, "forwarded"),
            (ChatMark, "edited|pinned, this message was edited"),
            (Rank, "new|junior|senior|active|well-known|full|staff? member|user, guest|newbie|regular"),
            (Rank, "super|global? moderator|administrator|admin"),
            (Trash, "trash|bin|deleted, deleted messages|items|mail"), (Drafts, "draft|drafts"),
            (ReplyPrefix, "re|fw|fwd"), (FilterTag, "external|ext|spam"),
            (FromHeader, "from"), (DateHeader, "sent|date"), (SubjectHeader, "subject"),
            (OtherHeader, "to|cc|reply-to"), (Message, "message"), (Wrote, "wrote|writes|said"),
        ],
    },
    // German
    Language {
        colours: &["rot", "orange", "gelb", "grün|gruen", "blau", "lila|violett", "schwarz", "weiß|weiss"],
        words: &[
            (LeadIn, "ich spiele|spiel|ziehe|zieh|antworte|eröffne|beginne jetzt|nun|mal? mit?"),
            (LeadIn, "mein|meine erster|erste|nächster? zug|antwort ist|lautet?, dann|jetzt spiele|ziehe ich"),
            (Filler, "also|gut|na|hier|ist|und"), (Assent, "gut, na gut, alles klar"),
            (MoveLabel, "zug"), (LeadOut, "ist mein zug, du bist dran, du bist am zug, dein zug, viel glück"),
            (Plays, "spielt|zieht"),
            (Pass, "passe|passt|passen, setzt aus"), (IPass, "ich passe, ich setze aus"),
            (Resign, "aufgabe|aufgeben|aufgegeben, gibt|gebe auf"), (IResign, "ich gebe|geb auf"),
            (If, "wenn|falls|solltest"), (IfYou, "wenn|falls|solltest du|ihr"),
            (Then, "dann"), (Or, "oder"), (Conjunction, "und|aber|oder"), (To, "nach"),
            (Plan, "wenn|falls|oder|später"),
            (Agree, "einverstanden|angenommen, ich stimme zu, ich nehme an"),
            (Via, "auf|zu"), (From, "von"), (Over, "über"), (Draw, "remis|unentschieden"),
            (Correction, "meinte|meine|korrektur|vertippt|stattdessen|lieber"), (Hindsight, "statt|fast|hätte"),
            (ChatMark, "bearbeitet|angeheftet, diese nachricht wurde bearbeitet"), (Forwarded, "weitergeleitet"),
            (Trash, "papierkorb, gelöschte elemente|objekte"), (Drafts, "entwurf|entwürfe"),
            (ReplyPrefix, "aw|wg"), (FromHeader, "von"), (DateHeader, "gesendet|datum"),
            (SubjectHeader, "betreff"), (OtherHeader, "an"), (Message, "nachricht"), (Wrote, "schrieb"),
        ],
    },
    // French
    Language {
        colours: &["rouge|rouges", "orange", "jaune|jaunes", "vert|verts", "bleu|bleus", "violet|violets", "noir|noirs", "blanc|blancs"],
        words: &[
            (LeadIn, "je joue|réponds|déplace|commence par|avec?, je vais jouer, j'ouvre par|avec?"),
            (LeadIn, "mon|ma premier|prochain? coup|tour|réponse est?"),
            (Filler, "bon|alors|voici|voilà|et"), (Assent, "d'accord|voici|voilà"),
            (MoveLabel, "coup"), (LeadOut, "est mon coup, à toi|vous, bonne chance"),
            (Plays, "joue|jouent"),
            (Pass, "passe"), (IPass, "je passe, je passe mon tour"),
            (Resign, "abandon|abandonne"), (IResign, "j'abandonne, je me rends"),
            (If, "si"), (IfYou, "si tu|vous"),
            (Then, "alors"), (Or, "ou"), (Conjunction, "et|mais|ou"), (To, "à|vers"), (Plan, "si|ou|sauf"),
            (Agree, "d'accord|j'accepte|accepté|acceptée"),
            (Via, "en|puis"), (From, "de"), (Draw, "nulle, match nul"),
            (Correction, "voulais dire, plutôt|erreur"), (Hindsight, "failli|aurais, au lieu"),
            (ChatMark, "modifié|épinglé, ce message a été modifié"), (Forwarded, "transféré"),
            (Trash, "corbeille, éléments supprimés"), (Drafts, "brouillon|brouillons"),
            (ReplyPrefix, "tr|rép|réf"), (FromHeader, "de"), (DateHeader, "envoyé"),
            (SubjectHeader, "objet"), (OtherHeader, "à"), (Wrote, "écrit"),
        ],
    },
    // Spanish
    Language {
        colours: &["rojo|rojas", "naranja", "amarillo|amarillas", "verde|verdes", "azul|azules", "morado|violeta|púrpura", "negro|negras", "blanco|blancas"],
        words: &[
            (LeadIn, "yo? juego|muevo|respondo|abro con?, voy a jugar|mover"),
            (LeadIn, "mi primera|primer? jugada|movimiento|movida|turno|respuesta es?"),
            (Filler, "bueno|vale|pues|entonces|aquí|va"), (Assent, "vale|bueno"),
            (MoveLabel, "jugada|movimiento"), (LeadOut, "es mi jugada, te toca, tu turno, buena? suerte"),
            (Plays, "juega|mueve"),
            (Pass, "paso|pasa"), (IPass, "yo paso"),
            (Resign, "abandono|abandona, se rinde"), (IResign, "yo? me rindo, yo abandono"),
            (If, "si"), (IfYou, "si tú|usted|juegas|mueves|haces"),
            (Then, "entonces"), (Conjunction, "y|pero"), (Plan, "si|luego"),
            (Agree, "de acuerdo, acepto|aceptado|aceptadas"),
            (Via, "a|hacia|hasta"), (From, "desde"), (Over, "sobre"), (Draw, "tablas|empate"),
            (Correction, "quise|quería decir, corrijo|corrección"), (Hindsight, "casi, en vez|lugar"),
            (ChatMark, "editado|fijado, se editó este mensaje"), (Forwarded, "reenviado"),
            (Trash, "papelera, elementos eliminados"), (Drafts, "borrador|borradores"),
            (ReplyPrefix, "rv"), (DateHeader, "enviado el?, fecha"), (SubjectHeader, "asunto"),
            (OtherHeader, "para"), (Message, "mensaje"), (Wrote, "escribió"),
        ],
    },
    // Italian
    Language {
        colours: &["rosso", "arancione|arancio", "giallo", "verde", "blu", "viola", "nero", "bianco"],
        words: &[
            (LeadIn, "io? gioco|muovo|rispondo|apro con?, la? mia prima? mossa|risposta è?"),
            (Filler, "allora|ecco|bene|dunque"), (Assent, "va bene, ecco"),
            (MoveLabel, "mossa"), (LeadOut, "è la mia mossa, tocca? a te, buona fortuna"),
            (Plays, "gioca|muove"),
            (Pass, "passo|passa"), (IPass, "io passo"),
            (Resign, "abbandono|abbandona, si arrende|ritira"), (IResign, "mi arrendo|ritiro, io abbandono"),
            (If, "se"), (IfYou, "se tu|giochi|muovi|fai"),
            (Then, "allora"), (Or, "oppure"), (Conjunction, "ma"), (Plan, "se|oppure"),
            (Agree, "accetto|accettata|accettato"),
            (Via, "in"), (From, "da"), (Draw, "patta|pareggio"), (Correction, "intendevo|correggo|anzi, volevo dire"),
            (ChatMark, "modificato, questo messaggio è stato modificato"), (Forwarded, "inoltrato"),
            (Trash, "cestino, posta eliminata"), (Drafts, "bozza|bozze"),
            (ReplyPrefix, "rif"), (FromHeader, "da"), (DateHeader, "inviato|data"),
            (SubjectHeader, "oggetto"), (OtherHeader, "a"), (Message, "messaggio"), (Wrote, "scritto"),
        ],
    },
    // Portuguese
    Language {
        colours: &["vermelho|vermelhas", "laranja", "amarelo|amarelas", "verde", "azul", "roxo|roxas", "preto|pretas", "branco|brancas"],
        words: &[
            (LeadIn, "eu? jogo|movo|respondo com?, eu? vou jogar"),
            (LeadIn, "a|o? minha|meu primeira|primeiro? jogada|lance|movimento|vez|resposta é?"),
            (Filler, "então|bom|aqui|vai"), (Assent, "certo"),
            (MoveLabel, "jogada"), (LeadOut, "é a? minha jogada, é? a? sua|tua vez, boa sorte"),
            (Plays, "joga"),
            (Pass, "passo|passa"), (IPass, "eu passo, eu? passo a vez"),
            (Resign, "desiste|desistência"), (IResign, "eu? desisto, eu abandono, eu? me rendo, rendo-me"),
            (If, "se|caso"), (IfYou, "se|caso você|tu|jogar|jogares|jogue"),
            (Then, "então"), (Conjunction, "mas"), (Plan, "se|ou|depois"),
            (Agree, "concordo|aceito|combinado"),
            (Via, "para"), (Correction, "quis|queria dizer, corrigindo|correção|aliás"),
            (ChatMark, "editada, mensagem editada"), (Forwarded, "encaminhada"),
            (Trash, "lixeira|lixo"), (Drafts, "rascunho|rascunhos"),
            (ReplyPrefix, "res|enc"), (DateHeader, "enviada em?"), (SubjectHeader, "assunto"),
            (Message, "mensagem"), (Wrote, "escreveu"),
        ],
    },
    // Dutch
    Language {
        colours: &["rood", "oranje", "geel", "groen", "blauw", "paars", "zwart", "wit"],
        words: &[
            (LeadIn, "ik speel|zet|doe|open|antwoord nu? met?, mijn eerste|volgende? zet|beurt|antwoord is?"),
            (Filler, "oké|goed|dus|nou|hier"), (Assent, "oké|goed"),
            (MoveLabel, "zet"), (LeadOut, "is mijn zet, jij bent, jouw beurt, veel? succes"),
            (Plays, "speelt|zet"),
            (Pass, "pas|past"), (IPass, "ik pas"),
            (Resign, "opgave|opgegeven, geeft op"), (IResign, "ik geef het? op"),
            (If, "als|indien"), (IfYou, "als|indien je|jij|u"),
            (Then, "dan"), (Conjunction, "en|maar"), (To, "naar"), (Plan, "als|tenzij"),
            (Agree, "akkoord|afgesproken|aangenomen"),
            (From, "van"), (Draw, "remise|gelijkspel"), (Correction, "bedoel|bedoelde|correctie"),
            (ChatMark, "bewerkt, dit bericht is bewerkt"), (Forwarded, "doorgestuurd"),
            (Trash, "prullenbak"), (Drafts, "concept|concepten"),
            (ReplyPrefix, "antw|doorst"), (FromHeader, "van"), (DateHeader, "verzonden"),
            (SubjectHeader, "onderwerp"), (OtherHeader, "aan"), (Message, "bericht"), (Wrote, "schreef"),
        ],
    },
    // Russian
    Language {
        colours: &["красный|красные", "оранжевый|оранжевые", "жёлтый|жёлтые", "зелёный|зелёные", "синий|синие", "фиолетовый|фиолетовые", "чёрный|чёрные", "белый|белые"],
        words: &[
            (LeadIn, "я? хожу|играю|иду|отвечаю|пойду|сыграю, мой первый|следующий? ход|ответ"),
            (Filler, "итак|ну|вот|хорошо|ладно"), (Assent, "ок|хорошо|ладно"),
            (MoveLabel, "ход"), (LeadOut, "мой|твой|ваш ход, удачи"),
            (Plays, "ходит|ходят|играет|играют"),
            (Pass, "пас|пасует, пропуск хода?"), (IPass, "я? пасую, я пас, я? пропускаю ход?"),
            (Resign, "сдаётся|сдаются|сдался|сдалась|сдались"), (IResign, "я? сдаюсь"),
            (If, "если"), (IfYou, "если ты|вы|пойдёшь|сыграешь"),
            (Then, "то|тогда"), (Or, "или"), (Conjunction, "и|но|а"), (To, "на"), (Plan, "если|или|потом"),
            (Agree, "я? согласен|согласна|принимаю"),
            (From, "с"), (Over, "через"), (Draw, "ничья|ничью"),
            (Correction, "имел|имела в виду, точнее|вернее|поправка|ошибся|ошиблась"), (ChatMark, "изменено"),
            (Trash, "корзина|удалённые"), (Drafts, "черновик|черновики"),
            (ReplyPrefix, "отв"), (FromHeader, "от"), (DateHeader, "отправлено|дата"),
            (SubjectHeader, "тема"), (OtherHeader, "кому"), (Message, "сообщение"),
            (Wrote, "написал|написала|пишет"),
        ],
    },
    // Chinese, in both scripts
    Language {
        colours: &["红|紅|红方|紅方|红色|紅色|红棋", "橙|橙方|橙色", "黄|黃|黄方|黃方|黄色|黃色", "绿|綠|绿方|綠方|绿色|綠色|绿棋", "蓝|藍|蓝方|藍方|蓝色|藍色", "紫|紫方|紫色", "黑|黑方|黑色|黑棋", "白|白方|白色|白棋"],
        words: &[
            (LeadIn, "我 这步|這步|就|要? 走|下|跳|移动|移動, 我的 走法|着法|著法|下一步|一步|这一步|這一步|棋步|回合 是?"),
            (Filler, "好|好的|那|那么|那麼"), (Assent, "好|好的"),
            (MoveLabel, "走法|着法|著法"), (LeadOut, "该你|該你|轮到你|輪到你|到你了"),
            (Plays, "走|下"),
            (Pass, "过|過|跳过|跳過|弃权|棄權|停一手"), (IPass, "我 过|過|跳过|跳過|弃权|棄權"),
            (Resign, "认输|認輸|投降 了?"), (IResign, "我 认输|認輸|投降 了?"),
            (If, "如果|要是|假如|若"), (IfYou, "如果|要是|假如|若 你|您, 你|您 如果|要是|若"),
            (Then, "那么|那麼|则|則|就"), (Or, "或|或者"), (To, "到"), (Plan, "如果|或者|的话|的話"),
            (Agree, "我? 同意|接受"),
            (From, "从|從"), (Draw, "和棋|平局"), (Correction, "更正|改成|改为|改為|错了|錯了"),
            (Trash, "已删除邮件|垃圾桶"), (Drafts, "草稿"),
            (ReplyPrefix, "回复|答复|回覆|转发|轉寄"), (FromHeader, "发件人|寄件者"),
            (DateHeader, "发送时间|日期|寄件日期"), (SubjectHeader, "主题|主旨"),
            (OtherHeader, "收件人|收件者"), (Message, "邮件|郵件"), (Wrote, "写道|寫道"),
        ],
    },
    // Japanese
    Language {
        colours: &["赤|赤色|レッド", "橙|オレンジ", "黄|黄色|イエロー", "緑|緑色|グリーン", "青|青色|ブルー", "紫|パープル", "黒|黒色|ブラック", "白|ホワイト"],
        words: &[
            (LeadIn, "私の|僕の|俺の|わたしの|こちらの|次の 手|番|一手|指し手|着手 は?"),
            (Filler, "では|じゃあ|それでは"), (Assent, "では|じゃあ|それでは|はい|私は|僕は"),
            (MoveLabel, "手|指し手|着手"),
            (LeadOut, "です|にします|と指します|を指します|と打ちます|に動かします|でお願いします|どうぞ"),
            (Pass, "パス"), (IPass, "私は? パスします|パスです"),
            (Resign, "投了|降参"), (IResign, "私は? 投了します|降参します|降参です|負けました|参りました"),
            (If, "もし"), (IfYou, "もし あなた|君|そちら"),
            (Then, "なら"), (Or, "または"), (To, "から"), (Plan, "なら|だったら|か"),
            (Agree, "同意します|合意します|受けます"),
            (Draw, "引き分け"), (Correction, "訂正|間違えました"),
            (Trash, "ゴミ箱"), (Drafts, "下書き"),
            (ReplyPrefix, "返信|転送"), (FromHeader, "差出人"), (DateHeader, "送信日時|日時"),
            (SubjectHeader, "件名"), (OtherHeader, "宛先"), (Message, "メッセージ"), (Wrote, "書きました"),
        ],
    },
    // Korean
    Language {
        colours: &["빨강|빨간색|적색", "주황|주황색", "노랑|노란색", "초록|초록색|녹색", "파랑|파란색|청색", "보라|보라색", "검정|검은색|흑", "하양|흰색|백"],
        words: &[
            (LeadIn, "내|제|나의|저의 수|수는|차례|이동"),
            (Filler, "그럼|자|좋아요"), (Assent, "그럼|좋아요|네|저는|나는"),
            (MoveLabel, "수|이동"), (LeadOut, "로|으로? 둡니다|둘게요|두겠습니다|갑니다|이동합니다, 입니다"),
            (Pass, "패스"), (IPass, "저는|나는? 패스합니다|패스할게요"),
            (Resign, "기권|항복"), (IResign, "저는|나는? 기권합니다|기권할게요|항복합니다|졌습니다"),
            (If, "만약|만약에|만일"), (IfYou, "만약|만약에|만일 네가|당신이|너가"),
            (Then, "그러면"), (Or, "또는"), (To, "에서"), (Plan, "또는|이면|라면"),
            (Agree, "동의합니다|수락합니다"),
            (Draw, "무승부"), (Correction, "정정"),
            (Trash, "휴지통"), (Drafts, "임시보관함"),
            (ReplyPrefix, "회신|답장|전달"), (FromHeader, "보낸 사람"), (DateHeader, "보낸? 날짜"),
            (SubjectHeader, "제목"), (OtherHeader, "받는 사람"), (Message, "메시지"), (Wrote, "작성"),
        ],
    },
    // Swedish, Danish and Norwegian
    Language {
        colours: &[],
        words: &[
            (ReplyPrefix, "sv|vs|vb"), (FromHeader, "från|fra"), (DateHeader, "skickat|sendt|dato"),
            (SubjectHeader, "ämne|emne"), (OtherHeader, "till|til"),
            (Message, "meddelande|melding|meddelelse"), (Wrote, "skrev"),
        ],
    },
    // Polish
    Language {
        colours: &[],
        words: &[
            (ReplyPrefix, "odp"), (FromHeader, "od"), (DateHeader, "wysłano"), (SubjectHeader, "temat"),
            (OtherHeader, "do"), (Message, "wiadomość"), (Wrote, "napisał|napisała"),
        ],
    },
    // Czech
    Language {
        colours: &[],
        words: &[
            (DateHeader, "odesláno"), (SubjectHeader, "předmět"), (OtherHeader, "komu"),
            (Message, "zpráva"), (Wrote, "napsal|napsala"),
        ],
    },
    // Finnish
    Language {
        colours: &[],
        words: &[
            (FromHeader, "lähettäjä"), (DateHeader, "lähetetty"), (SubjectHeader, "aihe"),
            (Message, "viesti"), (Wrote, "kirjoitti"),
        ],
    },
    // Hungarian
    Language { colours: &[], words: &[(ReplyPrefix, "vá"), (FromHeader, "feladó")] },
    // Turkish
    Language { colours: &[], words: &[(ReplyPrefix, "ynt"), (FromHeader, "kimden")] },
    // Greek
    Language { colours: &[], words: &[(ReplyPrefix, "απ")] },
];
