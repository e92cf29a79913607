//! A Chat Completions server on loopback that plays a model, whatever the question. It makes two
//! mistakes, corrects them, and then reads out the results that it was sent.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::thread;

use serde_json::{Value, json};

/// Serves until the process ends, and gives the base URL.
pub fn start() -> io::Result<String> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
    let url = format!("http://{}/v1", listener.local_addr()?);
    thread::spawn(move || {
        for stream in listener.incoming() {
            if let Err(error) = stream.and_then(serve) {
                eprintln!("the scripted server dropped a request: {error}");
            }
        }
    });
    Ok(url)
}

fn serve(mut stream: TcpStream) -> io::Result<()> {
    let chunks = chunks(&read_request(&stream)?);
    write!(stream, "HTTP/1.1 200 OK\r\ncontent-type: text/event-stream\r\nconnection: close\r\n\r\n")?;
    chunks.iter().try_for_each(|chunk| write!(stream, "data: {chunk}\n\n"))?;
    write!(stream, "data: [DONE]\n\n")
}

fn read_request(stream: &TcpStream) -> io::Result<Value> {
    let mut reader = BufReader::new(stream);
    let mut length = 0;
    for line in reader.by_ref().lines() {
        let line = line?.to_ascii_lowercase();
        if line.is_empty() {
            break;
        }
        if let Some(value) = line.strip_prefix("content-length:") {
            length = value.trim().parse().map_err(io::Error::other)?;
        }
    }
    Ok(serde_json::from_reader(reader.take(length))?)
}

fn chunks(request: &Value) -> Vec<Value> {
    let messages = request["messages"].as_array().into_iter().flatten();
    let results: Vec<_> = messages
        .filter(|message| message["role"] == "tool")
        .filter_map(|message| message["content"].as_str())
        .collect();
    // In strict mode a model writes null for what it would leave out.
    let count = |part| ("aicf_shop_stock_count", json!({ "part": part, "warehouse": null }));
    let quote = |quantity| ("aicf_shop_order_quote", json!({ "part": "P-100", "quantity": quantity }));
    let (deltas, ending) = match results.as_slice() {
        [.., _, count, days, quote] => {
            let text = format!(
                "The stock is {count}. The largest order, of 500, costs {quote} and comes on {days}."
            );
            (text.split_inclusive(' ').map(|word| json!({ "content": word })).collect(), "stop")
        }
        [] => (calls(1, &[count("p100"), quote(800)]), "tool_calls"),
        _ => (calls(2, &[count("P-100"), ("delivery_days", json!({})), quote(500)]), "tool_calls"),
    };
    let choices = deltas.iter().map(|delta| json!({ "index": 0, "delta": delta }));
    let chunk = |choice| json!({ "id": "scripted", "object": "chat.completion.chunk", "created": 0, "model": request["model"], "choices": [choice] });
    choices.chain([json!({ "index": 0, "delta": {}, "finish_reason": ending })]).map(chunk).collect()
}

/// Each call's start, and then its arguments in pieces.
fn calls(turn: u32, calls: &[(&str, Value)]) -> Vec<Value> {
    let mut pieces = Vec::new();
    for (index, (name, arguments)) in calls.iter().enumerate() {
        pieces.push(json!({ "index": index, "id": format!("{name}_{turn}"), "type": "function", "function": { "name": name } }));
        let text = arguments.to_string();
        pieces.extend(
            text.split_inclusive(':')
                .map(|piece| json!({ "index": index, "function": { "arguments": piece } })),
        );
    }
    pieces.into_iter().map(|piece| json!({ "tool_calls": [piece] })).collect()
}
