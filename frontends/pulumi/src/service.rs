//! The gRPC face of the provider.

use nubes_sdk::Result as Outcome;
use nubes_sdk::unstable::resource::Context;
use prost_types::Struct;
use tonic::{Request, Response, Status};

use crate::failure::check_failures;
use crate::proto::resource_provider_server::ResourceProvider;
use crate::proto::*;
use crate::provider::Provider;
use crate::{config, functions, package, words};

type Reply<T> = Result<Response<T>, Status>;

#[tonic::async_trait]
impl ResourceProvider for Provider {
    async fn get_plugin_info(&self, _: Request<()>) -> Reply<PluginInfo> {
        let version = env!("CARGO_PKG_VERSION").to_owned();
        Ok(Response::new(PluginInfo { version }))
    }

    async fn get_schema(&self, _: Request<GetSchemaRequest>) -> Reply<GetSchemaResponse> {
        let described = self.plugin.engine().map(|engine| GetSchemaResponse {
            schema: package::describe(engine).to_string(),
        });
        self.conclude(&self.context(""), "", described).await
    }

    async fn check_config(&self, request: Request<CheckRequest>) -> Reply<CheckResponse> {
        let request = request.into_inner();
        let outcome = config::check(request.inputs.as_ref());
        Ok(Response::new(checked(&self.context(""), request, outcome)))
    }

    async fn configure(&self, request: Request<ConfigureRequest>) -> Reply<ConfigureResponse> {
        let configured = config::read(request.get_ref().args.as_ref())
            .and_then(|settings| self.plugin.configure(&settings, words::remedy))
            .map(|()| ConfigureResponse {
                accept_secrets: true,
                supports_preview: true,
            });
        self.conclude(&self.context(""), "", configured).await
    }

    async fn invoke(&self, request: Request<InvokeRequest>) -> Reply<InvokeResponse> {
        let (request, cx) = (request.get_ref(), self.context(""));
        let call = async { functions::invoke(self.plugin.engine()?, &cx, request).await };
        self.conclude(&cx, "", call.await).await
    }

    async fn check(&self, request: Request<CheckRequest>) -> Reply<CheckResponse> {
        let request = request.into_inner();
        let cx = self.context(&request.urn);
        let resource = self.resource(&cx, &request.urn);
        let outcome = resource.and_then(|resource| resource.check(&request));
        Ok(Response::new(checked(&cx, request, outcome)))
    }

    async fn diff(&self, request: Request<DiffRequest>) -> Reply<DiffResponse> {
        let request = request.get_ref();
        let cx = self.context(&request.urn);
        let call = async { self.resource(&cx, &request.urn)?.diff(request).await };
        self.conclude(&cx, &request.urn, call.await).await
    }

    async fn create(&self, request: Request<CreateRequest>) -> Reply<CreateResponse> {
        let request = request.get_ref();
        let cx = self.timed_context(&request.urn, request.timeout);
        let call = async { self.resource(&cx, &request.urn)?.create(request).await };
        let outcome = call.await.inspect_err(|_| self.host.note_failure());
        self.conclude(&cx, &request.urn, outcome).await
    }

    async fn read(&self, request: Request<ReadRequest>) -> Reply<ReadResponse> {
        let request = request.get_ref();
        let cx = self.context(&request.urn);
        let call = async { self.resource(&cx, &request.urn)?.read(request).await };
        self.conclude(&cx, &request.urn, call.await).await
    }

    async fn update(&self, request: Request<UpdateRequest>) -> Reply<UpdateResponse> {
        let request = request.get_ref();
        let cx = self.timed_context(&request.urn, request.timeout);
        let call = async { self.resource(&cx, &request.urn)?.update(request).await };
        let outcome = call.await.inspect_err(|_| self.host.note_failure());
        self.conclude(&cx, &request.urn, outcome).await
    }

    async fn delete(&self, request: Request<DeleteRequest>) -> Reply<()> {
        let request = request.get_ref();
        let cx = self.timed_context(&request.urn, request.timeout);
        let call = async { self.resource(&cx, &request.urn)?.delete(request).await };
        self.conclude(&cx, &request.urn, call.await).await
    }

    async fn cancel(&self, _: Request<()>) -> Reply<()> {
        self.plugin.stop();
        Ok(Response::new(()))
    }
}

fn checked(cx: &Context, request: CheckRequest, outcome: Outcome<Struct>) -> CheckResponse {
    match outcome {
        Ok(inputs) => CheckResponse {
            inputs: Some(inputs),
            failures: Vec::new(),
        },
        Err(error) => CheckResponse {
            inputs: request.inputs,
            failures: check_failures(cx, &error),
        },
    }
}
