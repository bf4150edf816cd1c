//! Coder's `Provisioner.Session` service, over gRPC.

use std::sync::Arc;

use prost::Message;
use pulumi_coder_protos::{
    MAX_MESSAGE_SIZE,
    provisioner::{
        ApplyComplete, GraphComplete, GraphSource, InitComplete, Log, ParseComplete, PlanComplete, PlanRequest,
        PrebuiltWorkspaceBuildStage, Request, Response, provisioner_server::Provisioner, request::Type as Ask,
        response::Type as Answer,
    },
};
use tokio::sync::mpsc;
use tokio_stream::wrappers::ReceiverStream;
use tokio_util::sync::CancellationToken;
use tonic::{Status, Streaming};

use crate::{Daemon, Error, log::JobLog, session::Session, template::EMPTY_PLAN};

pub(crate) struct Service(pub(crate) Arc<Daemon>);

#[tonic::async_trait]
impl Provisioner for Service {
    type SessionStream = ReceiverStream<Result<Response, Status>>;

    async fn session(
        &self,
        request: tonic::Request<Streaming<Request>>,
    ) -> Result<tonic::Response<Self::SessionStream>, Status> {
        let (responses, stream) = mpsc::channel(64);
        // A task of its own, since a build must wind down even when its client is gone.
        self.0.tasks.spawn(converse(self.0.clone(), request.into_inner(), responses));
        Ok(tonic::Response::new(ReceiverStream::new(stream)))
    }
}

type Responses = mpsc::Sender<Result<Response, Status>>;

async fn converse(daemon: Arc<Daemon>, mut requests: Streaming<Request>, responses: Responses) {
    let cancel = daemon.cancel.child_token();
    let (queue, steps) = mpsc::channel(8);
    let listen = async {
        // Cancel acts at once; every other request waits its turn.
        loop {
            match requests.message().await {
                Ok(Some(Request { r#type: Some(Ask::Cancel(_)) })) => cancel.cancel(),
                // We never ask for module files, so these are of no use.
                Ok(Some(Request { r#type: Some(Ask::File(_)) })) => {}
                Ok(Some(request)) => drop(queue.send(request.r#type).await),
                Ok(None) => break,
                Err(status) => {
                    cancel.cancel();
                    let _ = responses.send(Err(status)).await;
                    break;
                }
            }
        }
        drop(queue);
        responses.closed().await;
        cancel.cancel();
        std::future::pending().await
    };
    let result =
        tokio::select! { result = answer(&daemon, steps, &responses, &cancel) => result, never = listen => never };
    if let Err(status) = result {
        let _ = responses.send(Err(status)).await;
    }
}

async fn answer(
    daemon: &Arc<Daemon>,
    mut steps: mpsc::Receiver<Option<Ask>>,
    responses: &Responses,
    cancel: &CancellationToken,
) -> Result<(), Status> {
    let mut next = async || daemon.cancel.run_until_cancelled(steps.recv()).await.flatten();
    let Some(Some(Ask::Config(config))) = next().await else {
        return Err(Status::invalid_argument("a session begins with config"));
    };
    let log = JobLog::default();
    let session = Session::new(daemon.clone(), log.clone(), cancel.clone(), &config.provisioner_log_level);
    let mut steps = Steps { session, applied: None, state_sent: false };
    let send = async |answer| responses.send(Ok(Response { r#type: Some(answer) })).await.is_ok();
    let flush = async || {
        for line in log.take() {
            send(Answer::Log(Log { level: line.level, output: line.output })).await;
        }
    };

    while let Some(ask) = next().await {
        // A client that goes on talking has read the answer before. One that vanished may not have.
        if std::mem::take(&mut steps.state_sent) {
            steps.session.delivered();
        }
        let done = CancellationToken::new();
        let step = async {
            let _guard = done.drop_guard_ref();
            steps.take(ask).await
        };
        let relay = async {
            while done.run_until_cancelled(log.written()).await.is_some() {
                flush().await;
            }
            flush().await;
        };
        if !send(tokio::join!(step, relay).0?).await {
            break;
        }
    }
    Ok(())
}

struct Steps {
    session: Session,
    applied: Option<GraphComplete>,
    state_sent: bool,
}

impl Steps {
    async fn take(&mut self, ask: Option<Ask>) -> Result<Answer, Status> {
        Ok(match ask {
            Some(Ask::Init(init)) => {
                let error = text_of(self.session.init(init.template_source_archive).await);
                Answer::Init(InitComplete { error, timings: self.session.take_timings(), ..Default::default() })
            }
            Some(Ask::Parse(_)) => {
                let failed = |error: Error| ParseComplete { error: error.for_coder(), ..Default::default() };
                Answer::Parse(self.session.parse().unwrap_or_else(failed))
            }
            Some(Ask::Plan(request)) => {
                let failed = |error: Error| PlanComplete { error: error.for_coder(), ..Default::default() };
                let planned = self.plan(request).await.unwrap_or_else(failed);
                Answer::Plan(PlanComplete { timings: self.session.take_timings(), ..planned })
            }
            Some(Ask::Apply(_)) => Answer::Apply(self.apply().await),
            Some(Ask::Graph(request)) => {
                let failed = |error: Error| GraphComplete { error: error.for_coder(), ..Default::default() };
                Answer::Graph(self.graph(request.source()).await.unwrap_or_else(failed))
            }
            _ => return Err(Status::invalid_argument("expected init, parse, plan, apply, graph or cancel")),
        })
    }

    async fn plan(&mut self, request: PlanRequest) -> Result<PlanComplete, Error> {
        self.applied = None;
        let metadata = request.metadata.as_ref();
        let rehearsal = metadata.is_none_or(|metadata| metadata.workspace_build_id.is_empty());
        let claim = metadata.is_some_and(|m| m.prebuilt_workspace_build_stage() == PrebuiltWorkspaceBuildStage::Claim);
        let daily_cost = self.session.plan(request, rehearsal).await?;
        // This protocol has room for replacements only before the apply.
        let resource_replacements = if claim { self.session.preview().await?.1 } else { Vec::new() };
        Ok(PlanComplete { plan: EMPTY_PLAN.into(), daily_cost, resource_replacements, ..Default::default() })
    }

    async fn apply(&mut self) -> ApplyComplete {
        let error = text_of(self.session.apply().await.map(|applied| self.applied = Some(applied.graph)));
        let complete = |state| ApplyComplete { state, error, timings: self.session.take_timings() };
        let problem = match self.session.new_state().map(complete) {
            // A few bytes go to the envelope around it.
            Ok(complete) if complete.encoded_len() + 8 <= MAX_MESSAGE_SIZE => {
                self.state_sent = true;
                return complete;
            }
            Ok(_) => "the new state is over the limit of 4 MiB for one message".into(),
            Err(error) => error.for_coder(),
        };
        ApplyComplete { error: format!("{problem}; it is kept for the workspace's next build"), ..Default::default() }
    }

    async fn graph(&self, source: GraphSource) -> Result<GraphComplete, Error> {
        match source {
            GraphSource::SourcePlan => Ok(self.session.preview().await?.0),
            GraphSource::SourceState => self
                .applied
                .clone()
                .ok_or_else(|| Error::Request("a graph of the state needs a successful apply".into())),
            GraphSource::SourceUnknown => Err(Error::Request("graph needs a source".into())),
        }
    }
}

fn text_of(result: Result<(), Error>) -> String {
    result.err().map(|error| error.for_coder()).unwrap_or_default()
}
