//! What the browser app asks of the library: a request in JSON with the bytes of an input, and an answer in JSON.
//!
//! It keeps nothing between requests. The app's scripts are in `web`, and `web/types.js` describes the answers.

mod check;
#[cfg(web_app)]
mod exports;
mod input;
mod play;
mod receive;
mod start;
#[cfg(test)]
mod tests;

use crate::write::UsageError;
use input::RequestInput;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

/// `{"answer": ...}`, or `{"error": ..., "help": ...}`.
fn respond(request: &[u8], bytes: &[u8]) -> String {
    let request = serde_json::from_slice(request).unwrap_or_default();
    let response = match answer(&request, bytes) {
        Ok(answer) => json!({ "answer": answer }),
        Err(UsageError { message, help }) => json!({ "error": message, "help": help }),
    };
    response.to_string()
}

fn parse<T: DeserializeOwned>(part: &Value) -> Result<T, UsageError> {
    T::deserialize(part).map_err(|cause| UsageError::new(format!("a bad request: {cause}")))
}

fn answer(request: &Value, bytes: &[u8]) -> Result<Value, UsageError> {
    let game = || parse::<RequestInput>(request)?.game(bytes);
    let text = |key| request[key].as_str().unwrap_or_default();
    match text("ask") {
        "catalogue" => Ok(start::catalogue()),
        "start" => parse::<start::NewGameRequest>(request)?.start(),
        "list" => Ok(check::list(&parse(request)?, bytes)),
        "check" => Ok(check::check(&game()?)),
        "review" => check::review(&game()?),
        "diff" => check::diff(&game()?, text("words"), parse(&request["width"])?),
        "convert" => check::convert(&game()?, text("extension")),
        "try-out" => play::try_out(&game()?, parse(&request["moment"])?),
        "play" => play::play(
            game()?,
            parse(&request["change"])?,
            request["seat"].as_str(),
        ),
        "search" => play::search(game()?, parse(&request["hint"])?),
        "receive" => receive::receive(game()?, &parse::<Vec<_>>(&request["known"])?),
        other => Err(UsageError::new(format!("a bad request: `{other}`"))),
    }
}
