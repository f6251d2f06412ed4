//! A function that calls an intrinsic and leaves every register as it was.
//!
//! Every loop has a call for more fuel. Around an ordinary one the loop's values would have to live on the stack.

use std::sync::LazyLock;

use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{AbiParam, Function, InstBuilder, MemFlagsData, Signature};
use cranelift_codegen::isa::CallConv;
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext};

use super::ISA;
use super::code::Executable;
use super::translate::c_signature;

/// The shield takes the address of so many words, behind which come those of the intrinsic. They are the trampoline,
/// its code, the run and the number of words. The first is replaced with the result.
pub(super) const HEADER: usize = 4;

pub(super) fn signature() -> Signature {
    Signature { params: vec![AbiParam::new(I64)], returns: Vec::new(), call_conv: CallConv::PreserveAll }
}

/// Where its code is, if it could be made.
pub(super) fn address() -> Option<u64> {
    static SHIELD: LazyLock<Option<Executable>> = LazyLock::new(compile);
    SHIELD.as_ref().map(|shield| shield.entry as usize as u64)
}

fn compile() -> Option<Executable> {
    let isa = ISA.as_ref()?;
    let (mut function, mut context) =
        (Function::with_name_signature(Default::default(), signature()), FunctionBuilderContext::new());
    let mut builder = FunctionBuilder::new(&mut function, &mut context);
    let entry = builder.create_block();
    builder.append_block_params_for_function_params(entry);
    builder.switch_to_block(entry);
    builder.seal_block(entry);
    let (record, flags) = (builder.block_params(entry)[0], MemFlagsData::trusted());
    let [callee, code, run, len] = [0, 8, 16, 24].map(|offset| builder.ins().load(I64, flags, record, offset));
    let words = builder.ins().iadd_imm_u(record, 8 * HEADER as i64);
    let trampoline = builder.import_signature(c_signature(isa.frontend_config(), &[I64; 4], I64));
    let call = builder.ins().call_indirect(trampoline, callee, &[code, run, words, len]);
    let result = builder.inst_results(call)[0];
    builder.ins().store(flags, result, record, 0);
    builder.ins().return_(&[]);
    builder.finalize(isa.frontend_config());
    Executable::new(isa.clone(), function)
}
