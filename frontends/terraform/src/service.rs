//! The gRPC service. Every failure is a diagnostic, which Terraform can place in the configuration.

use futures_util::StreamExt;
use futures_util::stream::{self, BoxStream};
use nubes_sdk::unstable::resource::query::{Queries, Registry};
use tonic::{Request, Response, Status};

use crate::proto::{
    ActionEvent, ApplyReply, ApplyRequest, ConfigRequest, ConfigureRequest, Empty, IdentitySchemas,
    ImportReply, ImportRequest, ListEvent, ListRequest, MoveReply, MoveRequest, OpenReply, Outcome,
    PlanReply, PlanRequest, ProviderSchema, ReadReply, ReadRequest, UpgradeIdentityReply,
    UpgradeRequest, ValidateProviderReply, ValidateProviderRequest, ValidateResourceRequest,
    ValueReply, provider_server,
};
use crate::provider::{Provider, conclude};
use crate::{diagnostics, identity, schema};

type Reply<T> = Result<Response<T>, Status>;
type Events<T> = BoxStream<'static, Result<T, Status>>;

fn reply<T>(message: T) -> Reply<T> {
    Ok(Response::new(message))
}

fn outcome(checked: nubes_sdk::Result<()>) -> Reply<Outcome> {
    reply(Outcome {
        diagnostics: diagnostics::of(checked),
    })
}

impl Provider {
    fn check(
        &self,
        pick: fn(&Queries) -> &Registry,
        request: Request<ConfigRequest>,
    ) -> Reply<Outcome> {
        let ConfigRequest { type_name, config } = request.get_ref();
        outcome(self.block(pick, type_name, config.as_ref()).map(drop))
    }
}

#[tonic::async_trait]
impl provider_server::Provider for Provider {
    type ListResourceStream = Events<ListEvent>;
    type InvokeActionStream = Events<ActionEvent>;

    async fn get_provider_schema(&self, _: Request<Empty>) -> Reply<ProviderSchema> {
        reply(self.schemas())
    }

    async fn validate_provider_config(
        &self,
        request: Request<ValidateProviderRequest>,
    ) -> Reply<ValidateProviderReply> {
        let checked = self.validate(request.get_ref().config.as_ref());
        reply(ValidateProviderReply {
            diagnostics: diagnostics::of(checked),
        })
    }

    async fn configure_provider(&self, request: Request<ConfigureRequest>) -> Reply<Outcome> {
        outcome(self.configure(request.get_ref()))
    }

    async fn stop_provider(&self, _: Request<Empty>) -> Reply<Empty> {
        self.stop();
        reply(Empty {})
    }

    async fn validate_resource_config(
        &self,
        request: Request<ValidateResourceRequest>,
    ) -> Reply<Outcome> {
        outcome(self.validate_resource(request.get_ref()))
    }

    async fn upgrade_resource_state(&self, request: Request<UpgradeRequest>) -> Reply<ValueReply> {
        let (value, diagnostics) = diagnostics::split(self.upgrade(request.get_ref()));
        reply(ValueReply { value, diagnostics })
    }

    async fn move_resource_state(&self, request: Request<MoveRequest>) -> Reply<MoveReply> {
        let (moved, diagnostics) = diagnostics::split(self.move_state(request.get_ref()));
        reply(MoveReply {
            diagnostics,
            ..moved
        })
    }

    async fn read_resource(&self, request: Request<ReadRequest>) -> Reply<ReadReply> {
        let cx = self.context();
        let (read, diagnostics) = conclude(&cx, self.read(&cx, request.get_ref()).await);
        // After an error the state must not look like that of something that is gone.
        let request = request.into_inner();
        let (new_state, private) = match read.new_state {
            None => (request.current_state, request.private),
            state => (state, read.private),
        };
        reply(ReadReply {
            new_state,
            private,
            diagnostics,
            ..read
        })
    }

    async fn plan_resource_change(&self, request: Request<PlanRequest>) -> Reply<PlanReply> {
        let cx = self.context();
        let (plan, diagnostics) = conclude(&cx, self.plan(&cx, request.get_ref()).await);
        reply(PlanReply {
            diagnostics,
            ..plan
        })
    }

    async fn apply_resource_change(&self, request: Request<ApplyRequest>) -> Reply<ApplyReply> {
        let (cx, mut applied) = (self.context(), ApplyReply::default());
        let ((), diagnostics) =
            conclude(&cx, self.apply(&cx, request.get_ref(), &mut applied).await);
        reply(ApplyReply {
            diagnostics,
            ..applied
        })
    }

    async fn import_resource_state(&self, request: Request<ImportRequest>) -> Reply<ImportReply> {
        let cx = self.context();
        let (imported_resources, diagnostics) =
            conclude(&cx, self.import(&cx, request.get_ref()).await);
        reply(ImportReply {
            imported_resources,
            diagnostics,
        })
    }

    async fn get_resource_identity_schemas(&self, _: Request<Empty>) -> Reply<IdentitySchemas> {
        let (identity_schemas, diagnostics) =
            diagnostics::split(self.engine().map(schema::identities));
        reply(IdentitySchemas {
            identity_schemas,
            diagnostics,
        })
    }

    async fn upgrade_resource_identity(
        &self,
        request: Request<UpgradeRequest>,
    ) -> Reply<UpgradeIdentityReply> {
        let stored = request.into_inner().raw.unwrap_or_default();
        let (upgraded_identity, diagnostics) =
            diagnostics::split(identity::from_stored(&stored.json));
        reply(UpgradeIdentityReply {
            upgraded_identity,
            diagnostics,
        })
    }

    async fn validate_data_resource_config(
        &self,
        request: Request<ConfigRequest>,
    ) -> Reply<Outcome> {
        self.check(|all| &all.sources, request)
    }

    async fn read_data_source(&self, request: Request<ConfigRequest>) -> Reply<ValueReply> {
        let cx = self.context();
        let (value, diagnostics) = conclude(
            &cx,
            self.query(&cx, |all| &all.sources, request.get_ref()).await,
        );
        reply(ValueReply { value, diagnostics })
    }

    async fn validate_ephemeral_resource_config(
        &self,
        request: Request<ConfigRequest>,
    ) -> Reply<Outcome> {
        self.check(|all| &all.secrets, request)
    }

    async fn open_ephemeral_resource(&self, request: Request<ConfigRequest>) -> Reply<OpenReply> {
        let cx = self.context();
        let (result, diagnostics) = conclude(
            &cx,
            self.query(&cx, |all| &all.secrets, request.get_ref()).await,
        );
        reply(OpenReply {
            result,
            diagnostics,
        })
    }

    /// Reading a secret takes no lease, so there is nothing to give back.
    async fn close_ephemeral_resource(&self, _: Request<Empty>) -> Reply<Outcome> {
        outcome(Ok(()))
    }

    async fn validate_list_resource_config(
        &self,
        request: Request<ConfigRequest>,
    ) -> Reply<Outcome> {
        self.check(|all| &all.listings, request)
    }

    async fn list_resource(&self, request: Request<ListRequest>) -> Reply<Events<ListEvent>> {
        let cx = self.context();
        let (mut events, diagnostics) = conclude(&cx, self.list(&cx, request.get_ref()).await);
        if !diagnostics.is_empty() {
            events.push(ListEvent {
                diagnostics,
                ..ListEvent::default()
            });
        }
        reply(stream::iter(events).map(Ok).boxed())
    }

    async fn validate_action_config(&self, request: Request<ConfigRequest>) -> Reply<Outcome> {
        self.check(|all| &all.actions, request)
    }

    async fn plan_action(&self, request: Request<ConfigRequest>) -> Reply<Outcome> {
        self.check(|all| &all.actions, request)
    }

    async fn invoke_action(&self, request: Request<ConfigRequest>) -> Reply<Events<ActionEvent>> {
        reply(self.invoke(request.get_ref()).map(Ok).boxed())
    }
}
