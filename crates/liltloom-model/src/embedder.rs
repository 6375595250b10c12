//! The multilingual MiniLM, on the CPU.

use std::error::Error;
use std::fs;
use std::path::PathBuf;
use std::sync::OnceLock;

use candle_core::{DType, Device, Tensor};
use candle_nn::VarBuilder;
use candle_transformers::models::bert::BertModel;
use liltloom::models::Embedder;
use tokenizers::{Encoding, Tokenizer};

use crate::download::{self, MODEL};

type Fallible<T> = Result<T, Box<dyn Error + Send + Sync>>;

/// Larger batches are no faster, and take more memory.
const BATCH: usize = 16;

pub(crate) struct MiniLm {
    models: PathBuf,
    loaded: OnceLock<Result<(Tokenizer, BertModel), String>>,
}

impl MiniLm {
    pub(crate) fn new(models: PathBuf) -> Self {
        Self { models, loaded: OnceLock::new() }
    }

    pub(crate) fn is_downloaded(&self) -> bool {
        download::is_downloaded(&self.models)
    }

    /// The tokenizer's file sets it to pad a batch, and to stop at 128 tokens.
    fn load(&self) -> Fallible<(Tokenizer, BertModel)> {
        let folder = download::folder_in(&self.models);
        let weights = VarBuilder::from_buffered_safetensors(
            fs::read(folder.join("model.safetensors"))?,
            DType::F32,
            &Device::Cpu,
        )?;
        let model = BertModel::load(
            weights,
            &serde_json::from_slice(&fs::read(folder.join("config.json"))?)?,
        )?;
        Ok((Tokenizer::from_file(folder.join("tokenizer.json"))?, model))
    }
}

impl Embedder for MiniLm {
    fn name(&self) -> &str {
        MODEL
    }

    fn embed(&self, texts: &[&str]) -> Result<Vec<Vec<f32>>, String> {
        let (tokenizer, model) =
            self.loaded.get_or_init(|| self.load().map_err(|it| it.to_string())).as_ref()?;
        let batches = texts.chunks(BATCH).map(|batch| pooled(tokenizer, model, batch));
        batches
            .collect::<Fallible<Vec<_>>>()
            .map(|batches| batches.concat())
            .map_err(|it| it.to_string())
    }
}

/// The sum of each text's token vectors, which points where their mean does.
fn pooled(tokenizer: &Tokenizer, model: &BertModel, texts: &[&str]) -> Fallible<Vec<Vec<f32>>> {
    let encodings = tokenizer.encode_batch(texts.to_vec(), true)?;
    let rows = |part: fn(&Encoding) -> &[u32]| {
        Tensor::new(Vec::from_iter(encodings.iter().map(part)), &Device::Cpu)
    };
    let (ids, mask) = (rows(Encoding::get_ids)?, rows(Encoding::get_attention_mask)?);
    let tokens = model.forward(&ids, &ids.zeros_like()?, Some(&mask))?;
    Ok(tokens.broadcast_mul(&mask.to_dtype(DType::F32)?.unsqueeze(2)?)?.sum(1)?.to_vec2()?)
}
