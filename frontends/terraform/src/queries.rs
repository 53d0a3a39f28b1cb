//! The calls about data sources, ephemeral resources, lists and actions.

use std::sync::Arc;

use futures_util::StreamExt;
use futures_util::stream::{self, BoxStream};
use nubes_sdk::unstable::client::InstanceRow;
use nubes_sdk::unstable::resource::Context;
use nubes_sdk::unstable::resource::query::{Queries, Query, Registry};
use nubes_sdk::{Error, ErrorKind, Result};
use tokio::sync::mpsc;

use crate::identity;
use crate::proto::action_event::{Kind, Progress};
use crate::proto::{ActionEvent, ConfigRequest, DynamicValue, ListEvent, ListRequest, Outcome};
use crate::provider::{Provider, conclude};
use crate::schema::engine_name;
use crate::wire::{Document, encode};

/// How many listed instances are read at a time: Terraform's own default parallelism.
const PARALLEL_READS: usize = 10;

/// Picks one kind of block.
type Pick = fn(&Queries) -> &Registry;

impl Provider {
    /// The type that a block names, and the block's checked configuration.
    pub fn block(
        &self,
        pick: Pick,
        type_name: &str,
        config: Option<&DynamicValue>,
    ) -> Result<(Arc<Query>, Document)> {
        let ty = pick(self.engine()?.queries()).get(engine_name(type_name));
        let unknown = || Error::new(ErrorKind::InvalidInput, format!("there is no {type_name}"));
        let ty = ty.ok_or_else(unknown)?;
        let config = Document::decode(&ty.schema().attributes, config)?;
        config
            .object()
            .map_or(Ok(()), |config| ty.validate(config))?;
        Ok((ty.clone(), config))
    }

    /// Reads a data source or an ephemeral resource.
    pub async fn query(
        &self,
        cx: &Context,
        pick: Pick,
        request: &ConfigRequest,
    ) -> Result<Option<DynamicValue>> {
        let (source, config) = self.block(pick, &request.type_name, request.config.as_ref())?;
        let result = source.run(cx, config.required()?).await?;
        Ok(Some(encode(
            &source.schema().attributes,
            Some(&result),
            &[&config],
        )))
    }

    /// One event for each instance that a `list` block finds.
    pub async fn list(&self, cx: &Context, request: &ListRequest) -> Result<Vec<ListEvent>> {
        let (listing, config) = self.block(
            |all| &all.listings,
            &request.type_name,
            request.config.as_ref(),
        )?;
        let filters = config.object().cloned().unwrap_or_default();
        let mut found = listing.list(cx, &filters).await?;
        found.truncate(usize::try_from(request.limit).unwrap_or(usize::MAX));
        let events = stream::iter(found).map(|found| self.listed(request, found));
        Ok(events.buffered(PARALLEL_READS).collect().await)
    }

    async fn listed(&self, request: &ListRequest, found: InstanceRow) -> ListEvent {
        let (cx, id) = (self.context(), found.uid.to_string());
        let state = async {
            if !request.include_resource_object {
                return Ok(None);
            }
            let resource = self.resource(&request.type_name)?;
            let mut state = resource.ty.import(&cx, &id).await?;
            resource.withhold_credentials(&[], &mut state);
            Ok(resource.encode(Some(&state), &[]))
        };
        let (resource_object, diagnostics) = conclude(&cx, state.await);
        let identity = Some(identity::from_id(&id));
        ListEvent {
            identity,
            display_name: found.name,
            resource_object,
            diagnostics,
        }
    }

    /// Runs an action. Its progress has a channel of its own, which Terraform prints.
    pub fn invoke(&self, request: &ConfigRequest) -> BoxStream<'static, ActionEvent> {
        let block = self.block(
            |all| &all.actions,
            &request.type_name,
            request.config.as_ref(),
        );
        let (sender, mut receiver) = mpsc::unbounded_channel();
        let progress = sender.clone();
        let cx = self.observed_context(Arc::new(move |event| {
            let _ = progress.send(Kind::Progress(Progress {
                message: event.to_string(),
            }));
        }));
        tokio::spawn(async move {
            let invoked = async {
                let (action, config) = block?;
                action.run(&cx, config.required()?).await.map(drop)
            };
            let ((), diagnostics) = conclude(&cx, invoked.await);
            let _ = sender.send(Kind::Completed(Outcome { diagnostics }));
        });
        stream::poll_fn(move |task| receiver.poll_recv(task))
            .map(|kind| ActionEvent { kind: Some(kind) })
            .boxed()
    }
}
