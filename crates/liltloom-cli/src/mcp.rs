//! The MCP server. A model reaches only `tools/call`; the prompt is the user's to pick.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use liltloom::ops::{CallTool, ListTools, Operation, ReadGuidePrompt, RequestStyle};
use liltloom::{Code, Error, Result, Store};
use liltloom_hosts::HostSpec;
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, GetPromptRequestParams,
    GetPromptResponse, GetPromptResult, Implementation, ListPromptsResult, ListToolsResult,
    PaginatedRequestParams, Prompt, PromptArgument, PromptMessage, Role, ServerCapabilities,
    ServerConfig, Tool, ToolAnnotations,
};
use rmcp::service::{NotificationContext, RequestContext, ServerInitializeError};
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};

use crate::hook::log::Log;
use crate::locale::t;

const PROMPT: &str = "write_like_me";
const GUIDE_PROMPT: &str = "write_my_guide";
/// How soon a host hears of `tool on` or `tool off`.
const POLL: Duration = Duration::from_secs(2);

type Reply<T> = std::result::Result<T, ErrorData>;
type Context = RequestContext<RoleServer>;

#[derive(Clone)]
struct Server {
    store: Arc<Store>,
    workspace: Option<String>,
}

pub(crate) fn serve(store: Store, home: &Path) -> Result<()> {
    let stopped = |error: &dyn std::fmt::Display| {
        refusal!(InvalidInput, "MCP 服务中断：{error}", "the MCP server stopped: {error}")
    };
    let workspace = std::env::current_dir().ok().map(|it| it.to_string_lossy().into_owned());
    let server = Server { store: Arc::new(store), workspace };
    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build();
    let runtime = runtime.map_err(|error| stopped(&error))?;
    let served = runtime.block_on(async {
        match server.serve(rmcp::transport::stdio()).await {
            Ok(running) => {
                let host = std::env::var("LILTLOOM_HOST").ok().and_then(|it| HostSpec::named(&it));
                Log::of(Some(home), host).note_run();
                running.waiting().await.map(drop).map_err(|error| stopped(&error))
            }
            Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
            Err(error) => Err(stopped(&error)),
        }
    });
    // A call that is waiting for the store's lock must not outlive the host.
    runtime.shutdown_background();
    served
}

impl Server {
    async fn run<O>(&self, operation: O) -> Reply<Result<O::Reply>>
    where
        O: Operation<Reply: Send> + Send + 'static,
    {
        let store = Arc::clone(&self.store);
        let ran = tokio::task::spawn_blocking(move || store.run(operation)).await;
        ran.map_err(|_| ErrorData::internal_error("the operation panicked", None))
    }

    async fn tools(&self) -> Reply<Vec<liltloom::Tool>> {
        self.run(ListTools::new())
            .await?
            .map_err(|error| ErrorData::internal_error(worded(&error), None))
    }
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        let offered = ServerCapabilities::builder()
            .enable_prompts()
            .enable_tools()
            .enable_tool_list_changed();
        ServerConfig::new(offered.build())
            .with_server_info(Implementation::new("liltloom", env!("CARGO_PKG_VERSION")))
    }

    async fn on_initialized(&self, context: NotificationContext<RoleServer>) {
        let server = self.clone();
        let mut known = server.tools().await.ok();
        tokio::spawn(async move {
            loop {
                tokio::time::sleep(POLL).await;
                let tools = server.tools().await.ok();
                if tools != known && context.peer.notify_tool_list_changed().await.is_ok() {
                    known = tools;
                }
            }
        });
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: Context,
    ) -> Reply<ListToolsResult> {
        let tool = |tool: liltloom::Tool| {
            let traits = ToolAnnotations::new().read_only(tool.read_only).open_world(false);
            Tool::new(tool.name, tool.description, tool.input_schema).with_annotations(traits)
        };
        Ok(ListToolsResult::with_all_items(self.tools().await?.into_iter().map(tool).collect()))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        _: Context,
    ) -> Reply<CallToolResponse> {
        let mut call = CallTool::new(request.name);
        (call.arguments, call.workspace) = (request.arguments, self.workspace.clone());
        Ok(match self.run(call).await? {
            Ok(reply) => CallToolResult::success(vec![ContentBlock::text(reply.text)]).into(),
            Err(error) if error.code() == Code::UnknownOperation => return Err(invalid(&error)),
            Err(error) => CallToolResult::error(vec![ContentBlock::text(worded(&error))]).into(),
        })
    }

    async fn list_prompts(
        &self,
        _: Option<PaginatedRequestParams>,
        _: Context,
    ) -> Reply<ListPromptsResult> {
        let task = PromptArgument::new("task")
            .with_description(t("要写什么", "What to write"))
            .with_required(false);
        let about = t("这一次回复用你自己的风格来写", "Write the next response in your own style");
        let prompt = Prompt::new(PROMPT, Some(about), Some(vec![task]))
            .with_title(t("按我的风格写", "Write like me"));
        let about = t(
            "把你的原文片段交给模型，请它写一份行文指南",
            "Give the model your excerpts, and have it write a guide to your manner",
        );
        let guide = Prompt::new(GUIDE_PROMPT, Some(about), None)
            .with_title(t("写我的行文指南", "Write my guide"));
        Ok(ListPromptsResult::with_all_items(vec![prompt, guide]))
    }

    async fn get_prompt(
        &self,
        request: GetPromptRequestParams,
        _: Context,
    ) -> Reply<GetPromptResponse> {
        if request.name == GUIDE_PROMPT {
            let prompt =
                self.run(ReadGuidePrompt::new()).await?.map_err(|error| invalid(&error))?;
            let afterwards = t(
                "上面没有样本时，先请我贴几段。写好后把指南交给 `liltloom guide -` 的标准输入；不能运行命令就让我来。",
                "If there are no samples above, ask me for some first. Then pass the guide to the standard input of `liltloom guide -`, or tell me to.",
            );
            let message = PromptMessage::new_text(Role::User, format!("{prompt}\n{afterwards}"));
            return Ok(GetPromptResult::new(vec![message]).into());
        } else if request.name != PROMPT {
            return Err(ErrorData::invalid_params(
                t("没有这个提示", "there is no such prompt"),
                None,
            ));
        }
        let task = request.arguments.and_then(|it| Some(it.get("task")?.as_str()?.to_owned()));
        let mut asking = RequestStyle::new();
        (asking.text, asking.workspace) = (task.clone(), self.workspace.clone());
        let packet = self.run(asking).await?.map_err(|error| invalid(&error))?;
        let texts = [Some(packet.rendered_context), task.filter(|task| !task.trim().is_empty())];
        let messages =
            texts.into_iter().flatten().map(|text| PromptMessage::new_text(Role::User, text));
        Ok(GetPromptResult::new(messages.collect()).into())
    }
}

fn invalid(error: &Error) -> ErrorData {
    ErrorData::invalid_params(worded(error), serde_json::to_value(error).ok())
}

fn worded(error: &Error) -> String {
    let code = serde_json::json!(error.code());
    let hint = error.hint().map(|hint| format!("\n{hint}")).unwrap_or_default();
    format!("{}: {error}{hint}", code.as_str().unwrap_or_default())
}
