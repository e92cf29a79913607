//! The commands: one file for each.

mod decide;
mod diff;
mod eval;
mod expand;
mod export;
mod generate;
mod import;
mod init;
mod inspect;
mod new;
mod parse;
mod schema;
mod search;
mod test;
mod validate;

use aicf_runtime::Provider;
use clap::Subcommand;

use crate::failure::Success;

#[derive(Subcommand)]
pub enum Command {
    Init(init::Init),
    New(new::New),
    Import(import::Import),
    Validate(validate::Validate),
    Test(test::Test),
    Inspect(inspect::Inspect),
    Expand(expand::Expand),
    Diff(diff::Diff),
    Eval(eval::Eval),
    Decide(decide::Decide),
    Parse(parse::Parse),
    Search(search::Search),
    Schema(schema::Schema),
    Generate(generate::Generate),
    /// Print a context's toolset for OpenAI's Responses API
    #[command(after_help = export::example("openai-tools"))]
    OpenaiTools(export::Export),
    /// Print a context's toolset for OpenAI's Chat Completions API
    #[command(after_help = export::example("openai-chat-tools"))]
    OpenaiChatTools(export::Export),
    /// Print a context's toolset for Anthropic
    #[command(after_help = export::example("anthropic-tools"))]
    AnthropicTools(export::Export),
    /// Print a context's toolset for Gemini's generateContent
    #[command(after_help = export::example("gemini-tools"))]
    GeminiTools(export::Export),
    /// Print a context's toolset for Gemini's Interactions API
    #[command(after_help = export::example("gemini-interactions-tools"))]
    GeminiInteractionsTools(export::Export),
    /// Print a context's toolset for the AI SDK
    #[command(after_help = export::example("ai-sdk-tools"))]
    AiSdkTools(export::Export),
    /// Print a context's toolset for MCP
    #[command(after_help = export::example("mcp-tools"))]
    McpTools(export::Export),
    /// Print a context's toolset for LangChain
    #[command(after_help = export::example("langchain-tools"))]
    LangchainTools(export::Export),
    /// Print a context's toolset for Semantic Kernel
    #[command(after_help = export::example("semantic-kernel-functions"))]
    SemanticKernelFunctions(export::Export),
    /// Print a context's toolset for Bedrock
    #[command(after_help = export::example("bedrock-tools"))]
    BedrockTools(export::Export),
}

impl Command {
    pub fn run(self) -> Success {
        match self {
            Self::Init(command) => command.run(),
            Self::New(command) => command.run(),
            Self::Import(command) => command.run(),
            Self::Validate(command) => command.run(),
            Self::Test(command) => command.run(),
            Self::Inspect(command) => command.run(),
            Self::Expand(command) => command.run(),
            Self::Diff(command) => command.run(),
            Self::Eval(command) => command.run(),
            Self::Decide(command) => command.run(),
            Self::Parse(command) => command.run(),
            Self::Search(command) => command.run(),
            Self::Schema(command) => command.run(),
            Self::Generate(command) => command.run(),
            Self::OpenaiTools(command) => command.run(Provider::OpenAi),
            Self::OpenaiChatTools(command) => command.run(Provider::OpenAiChat),
            Self::AnthropicTools(command) => command.run(Provider::Anthropic),
            Self::GeminiTools(command) => command.run(Provider::Gemini),
            Self::GeminiInteractionsTools(command) => command.run(Provider::GeminiInteractions),
            Self::AiSdkTools(command) => command.run(Provider::AiSdk),
            Self::McpTools(command) => command.run(Provider::Mcp),
            Self::LangchainTools(command) => command.run(Provider::LangChain),
            Self::SemanticKernelFunctions(command) => command.run(Provider::SemanticKernel),
            Self::BedrockTools(command) => command.run(Provider::Bedrock),
        }
    }
}
