// Replaces the instructions that x86-64 lacks, faults on, or answers otherwise than an AMD GPU.
#include "steps.h"

#include <llvm/IR/InlineAsm.h>
#include <llvm/Support/Regex.h>

using namespace llvm;

CallInst *call_runtime(Instruction *before, const std::string &name, Type *result,
                       ArrayRef<Value *> arguments) {
    SmallVector<Type *> types;
    for (Value *argument : arguments)
        types.push_back(argument->getType());
    FunctionCallee callee =
        before->getModule()->getOrInsertFunction(name, FunctionType::get(result, types, false));
    CallInst *call = IRBuilder<>(before).CreateCall(callee, arguments);
    for (unsigned i = 0; i < types.size(); i++)
        if (types[i]->isIntegerTy(1))
            call->addParamAttr(i, Attribute::ZExt);
    return call;
}

namespace {

void replace(Instruction *old, Value *value) {
    if (!old->getType()->isVoidTy())
        old->replaceAllUsesWith(value);
    old->eraseFromParent();
}

// Assembly that only waits, or only hides a value from the optimiser, changes nothing here.
void lower_assembly(CallInst *call) {
    const std::string &text = cast<InlineAsm>(call->getCalledOperand())->getAsmString();
    bool idle = Regex("^[[:space:]]*((s_waitcnt|s_nop|;)[^\n]*)?$").match(text);
    if (idle && call->arg_size() == 1 && call->getArgOperand(0)->getType() == call->getType())
        return replace(call, call->getArgOperand(0));
    IRBuilder<> builder(call);
    if (!idle || !call->getType()->isVoidTy())
        call_runtime(call, "cpuhip_unsupported", builder.getVoidTy(),
                     builder.CreateGlobalString("asm " + text));
    replace(call, call->getType()->isVoidTy() ? nullptr : PoisonValue::get(call->getType()));
}

// The hardware's own atomic additions of floats, which `unsafeAtomicAdd` asks for.
bool is_float_addition(StringRef name) {
    return name.starts_with("amdgcn_") && name.contains("_atomic_fadd_f");
}

// llvm.amdgcn.ds.bpermute becomes amdgcn_ds_bpermute. One that the runtime lacks fails by name, if it is
// reached.
void lower_intrinsic(IntrinsicInst *call) {
    IRBuilder<> builder(call);
    std::string name = call->getCalledFunction()->getName().drop_front(strlen("llvm.")).str();
    std::replace(name.begin(), name.end(), '.', '_');
    if (call->getIntrinsicID() == Intrinsic::read_register) {
        auto *node = cast<MDNode>(cast<MetadataAsValue>(call->getArgOperand(0))->getMetadata());
        name = "amdgcn_register_" + cast<MDString>(node->getOperand(0))->getString().str();
        replace(call, call_runtime(call, name, call->getType(), {}));
    } else if (call->getIntrinsicID() == Intrinsic::canonicalize) {
        replace(call, builder.CreateFMul(call->getArgOperand(0), ConstantFP::get(call->getType(), 1)));
    } else if (call->getIntrinsicID() == Intrinsic::trap) {
        replace(call, call_runtime(call, "cpuhip_trap", call->getType(), {}));
    } else if (is_float_addition(name)) {
        replace(call, builder.CreateAtomicRMW(AtomicRMWInst::FAdd, call->getArgOperand(0),
                                              call->getArgOperand(1), {}, AtomicOrdering::Monotonic));
    } else if (StringRef(name).starts_with("amdgcn_")) {
        replace(call, call_runtime(call, name, call->getType(), SmallVector<Value *>(call->args())));
    }
}

Value *saturate(IRBuilder<> &builder, Value *from, unsigned bits, bool is_signed) {
    Type *type = from->getType();
    return builder.CreateIntrinsic(is_signed ? Intrinsic::fptosi_sat : Intrinsic::fptoui_sat,
                                   {type->getWithNewType(builder.getIntNTy(bits)), type}, from);
}

// The GPU has no conversion to 64 bits. AMD's code generator converts each half, and each saturates alone.
Value *convert_by_halves(IRBuilder<> &builder, Value *from, Type *result, bool is_signed) {
    Type *type = from->getType();
    bool by_magnitude = is_signed && type->getScalarType()->isFloatTy();
    Value *whole = builder.CreateUnaryIntrinsic(Intrinsic::trunc, from);
    if (by_magnitude)
        whole = builder.CreateUnaryIntrinsic(Intrinsic::fabs, whole);
    Value *high = builder.CreateFMul(whole, ConstantFP::get(type, 0x1p-32));
    high = builder.CreateUnaryIntrinsic(Intrinsic::floor, high);
    Value *low = builder.CreateIntrinsic(Intrinsic::fma, type, {high, ConstantFP::get(type, -0x1p32), whole});
    high = builder.CreateZExt(saturate(builder, high, 32, is_signed && !by_magnitude), result);
    low = builder.CreateZExt(saturate(builder, low, 32, false), result);
    Value *joined = builder.CreateOr(builder.CreateShl(high, 32), low);
    if (!by_magnitude)
        return joined;
    return builder.CreateSelect(builder.CreateFCmpOLT(from, ConstantFP::get(type, 0)),
                                builder.CreateNeg(joined), joined);
}

// The GPU's conversions saturate at 32 bits, or at 16 from a half. A byte is cut from the signed result.
void lower_conversion(Instruction &conversion) {
    IRBuilder<> builder(&conversion);
    Value *from = conversion.getOperand(0);
    Type *result = conversion.getType();
    unsigned bits = result->getScalarSizeInBits();
    bool is_signed = isa<FPToSIInst>(conversion), from_half = from->getType()->getScalarType()->isHalfTy();
    if (bits > 64)
        return;
    if (from->getType()->getScalarType()->isBFloatTy())
        from = builder.CreateFPExt(from, result->getWithNewType(builder.getFloatTy()));
    if (bits > 32 && !from_half)
        return replace(&conversion, convert_by_halves(builder, from, result, is_signed));
    Value *word = saturate(builder, from, from_half && bits <= 16 ? 16 : 32, is_signed || bits < 16);
    replace(&conversion, builder.CreateIntCast(word, result, is_signed));
}

// Where x86-64 would fault, the GPU gives some number and goes on.
void lower_division(Instruction &division) {
    IRBuilder<> builder(&division);
    Type *type = division.getType();
    Value *divisor = division.getOperand(1), *faults = builder.CreateIsNull(divisor);
    if (division.getOpcode() == Instruction::SDiv || division.getOpcode() == Instruction::SRem) {
        Constant *least = ConstantInt::get(type, APInt::getSignedMinValue(type->getScalarSizeInBits()));
        Value *overflows = builder.CreateAnd(builder.CreateICmpEQ(division.getOperand(0), least),
                                             builder.CreateIsNull(builder.CreateNot(divisor)));
        faults = builder.CreateOr(faults, overflows);
    }
    division.setOperand(1, builder.CreateSelect(faults, ConstantInt::get(type, 1), divisor));
}

void lower_call(CallInst *call) {
    call->setCallingConv(CallingConv::C);
    call->setAttributes(call->getAttributes().removeFnAttributes(call->getContext()));
    if (call->isInlineAsm())
        lower_assembly(call);
    else if (auto *intrinsic = dyn_cast<IntrinsicInst>(call))
        lower_intrinsic(intrinsic);
}

// The GPU reads a vector from any address, so no access may count on its alignment.
void lower(Instruction &i) {
    if (auto *call = dyn_cast<CallInst>(&i))
        lower_call(call);
    else if (isa<FenceInst>(i))
        i.eraseFromParent();
    else if (auto *load = dyn_cast<LoadInst>(&i); load && !load->isAtomic())
        load->setAlignment(Align(1));
    else if (auto *store = dyn_cast<StoreInst>(&i); store && !store->isAtomic())
        store->setAlignment(Align(1));
    else if (isa<FPToSIInst, FPToUIInst>(i))
        lower_conversion(i);
    else if (i.isIntDivRem() && !isa<Constant>(i.getOperand(1)))
        lower_division(i);
}

} // namespace

void lower_instructions(Module &module) {
    for (Function &function : module) {
        if (function.isIntrinsic())
            continue;
        function.setCallingConv(CallingConv::C);
        function.setAttributes(function.getAttributes().removeFnAttributes(module.getContext()));
        if (function.isDeclaration()) {
            function.setVisibility(GlobalValue::DefaultVisibility);
            function.setDSOLocal(false);
        }
        for (Instruction &i : make_early_inc_range(instructions(function)))
            lower(i);
    }
}
