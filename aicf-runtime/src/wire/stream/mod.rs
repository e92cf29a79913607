//! Folding a stream's events into the response that the provider would have given whole: one file for each
//! provider, over one accumulator.

mod accumulator;
mod anthropic;
mod bedrock;
mod fold;
mod gemini;
mod gemini_interactions;
mod json_path;
mod openai;
mod openai_chat;
mod part;
mod repeats;
mod responses;

pub(crate) use fold::Fold;
pub(crate) use repeats::echo_without_repeats;
