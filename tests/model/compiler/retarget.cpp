// Turns the structured LLVM IR of an AMD device module into IR for x86-64 that describes one lane.
//
//   retarget IN.bc OUT.bc
#include "../abi.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Support/Regex.h>
#include <llvm/Support/SourceMgr.h>

using namespace llvm;

namespace {

enum AddressSpace { GLOBAL = 1, SHARED = 3, CONSTANT = 4, PRIVATE = 5 };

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

void replace(Instruction *old, Value *value) {
    if (!old->getType()->isVoidTy())
        old->replaceAllUsesWith(value);
    old->eraseFromParent();
}

// Numbers the places at which lanes wait for each other, in the order in which a wavefront passes them.
class Meetings {
  public:
    Meetings(Function &function, unsigned &next_site)
        : dominators(function), loops(dominators), order(&function), next_site(next_site),
          written(function.getCallingConv() != CallingConv::AMDGPU_KERNEL) {}

    // A loop's blocks are numbered together, and its latch last: no lane starts the next round or leaves
    // early.
    void place(Loop *loop = nullptr) {
        unsigned first = next_site;
        if (loop)
            for (BasicBlock *block : loop->blocks())
                written |= any_of(*block, [](Instruction &i) { return writes(i); });
        for (BasicBlock *block : order) {
            Loop *inner = loops.getLoopFor(block);
            if (inner == loop)
                place(*block);
            else if (inner && inner->getHeader() == block && inner->getParentLoop() == loop)
                place(inner);
        }
        if (loop && next_site != first)
            meet(loop->getLoopLatch()->getTerminator());
    }

  private:
    static bool is_private(const Value *pointer) {
        unsigned space = getUnderlyingObject(pointer)->getType()->getPointerAddressSpace();
        return space == PRIVATE || space == CONSTANT;
    }

    static bool is_call(Instruction &i) {
        auto *call = dyn_cast<CallInst>(&i);
        return call && !call->isInlineAsm() && !isa<IntrinsicInst>(call);
    }

    static bool writes(Instruction &i) {
        if (auto *store = dyn_cast<StoreInst>(&i))
            return !is_private(store->getPointerOperand());
        if (auto *copy = dyn_cast<MemIntrinsic>(&i))
            return !is_private(copy->getRawDest());
        return isa<AtomicRMWInst, AtomicCmpXchgInst>(i) || is_call(i);
    }

    static bool reads(Instruction &i) {
        if (auto *copy = dyn_cast<MemTransferInst>(&i))
            return !is_private(copy->getRawSource());
        return isa<LoadInst>(i) && !is_private(getLoadStorePointerOperand(&i));
    }

    static bool crosses_lanes(Instruction &i) {
        static Regex names(
            "^llvm\\.(read_register|amdgcn\\.(ballot|ds\\.(b?permute|swizzle)|read(first)?lane|"
            "(update|mov)\\.dpp|permlane|s\\.barrier|wave\\.barrier))");
        auto *call = dyn_cast<IntrinsicInst>(&i);
        return call && names.match(call->getCalledFunction()->getName());
    }

    void place(BasicBlock &block) {
        bool only_reads_since_meeting = false;
        for (Instruction &i : make_early_inc_range(block)) {
            if (is_call(i)) {
                meet(&i, "cpuhip_call");
                meet(i.getNextNode(), "cpuhip_return");
                written = true;
                only_reads_since_meeting = false;
            } else if (crosses_lanes(i)) {
                meet(&i, "cpuhip_site");
            } else if (writes(i)) {
                meet(&i);
                written = true;
                only_reads_since_meeting = false;
            } else if (reads(i) &&
                       (i.isVolatile() || i.isAtomic() || (written && !only_reads_since_meeting))) {
                meet(&i);
                only_reads_since_meeting = true;
            }
        }
    }

    void meet(Instruction *before, const char *how = "cpuhip_meet") {
        IRBuilder<> builder(before);
        call_runtime(before, how, builder.getVoidTy(), builder.getInt32(next_site++));
    }

    DominatorTree dominators;
    LoopInfo loops;
    ReversePostOrderTraversal<Function *> order;
    unsigned &next_site;
    bool written; // whether a lane may have written what another can read
};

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
    } else if (StringRef(name).starts_with("amdgcn_") || call->getIntrinsicID() == Intrinsic::trap) {
        name = StringRef(name).starts_with("amdgcn_") ? name : "amdgcn_" + name;
        replace(call, call_runtime(call, name, call->getType(), SmallVector<Value *>(call->args())));
    }
}

// Where x86-64 faults or answers otherwise than an AMD GPU.
void lower(Instruction &i) {
    IRBuilder<> builder(&i);
    Type *type = i.getType();
    if (auto *call = dyn_cast<CallInst>(&i)) {
        call->setCallingConv(CallingConv::C);
        call->setAttributes(call->getAttributes().removeFnAttributes(i.getContext()));
        if (call->isInlineAsm())
            lower_assembly(call);
        else if (auto *intrinsic = dyn_cast<IntrinsicInst>(call))
            lower_intrinsic(intrinsic);
    } else if (isa<FenceInst>(i)) {
        i.eraseFromParent();
    } else if (auto *load = dyn_cast<LoadInst>(&i); load && !load->isAtomic()) {
        load->setAlignment(Align(1));
    } else if (auto *store = dyn_cast<StoreInst>(&i); store && !store->isAtomic()) {
        store->setAlignment(Align(1));
    } else if (isa<FPToSIInst, FPToUIInst>(i) && type->getScalarSizeInBits() <= 32) {
        Value *from = i.getOperand(0);
        Type *word = type->getWithNewBitWidth(32);
        auto saturating = isa<FPToSIInst>(i) ? Intrinsic::fptosi_sat : Intrinsic::fptoui_sat;
        replace(&i, builder.CreateTrunc(builder.CreateIntrinsic(saturating, {word, from->getType()}, from),
                                        type));
    } else if (i.isIntDivRem() && !isa<Constant>(i.getOperand(1))) {
        Value *divisor = i.getOperand(1), *faults = builder.CreateIsNull(divisor);
        if (i.getOpcode() == Instruction::SDiv || i.getOpcode() == Instruction::SRem) {
            Constant *least = ConstantInt::get(type, APInt::getSignedMinValue(type->getScalarSizeInBits()));
            faults =
                builder.CreateOr(faults, builder.CreateAnd(builder.CreateICmpEQ(i.getOperand(0), least),
                                                           builder.CreateIsNull(builder.CreateNot(divisor))));
        }
        i.setOperand(1, builder.CreateSelect(faults, ConstantInt::get(type, 1), divisor));
    }
}

// Gives each __shared__ variable a fixed address, and exports the others for hipMemcpyToSymbol.
unsigned place_variables(Module &module) {
    uint64_t bytes = 0;
    for (GlobalVariable &variable : make_early_inc_range(module.globals())) {
        if (variable.getName().starts_with("llvm.")) {
            variable.eraseFromParent();
        } else if (variable.getAddressSpace() == SHARED) {
            uint64_t offset = alignTo(bytes, 16), address = DYNAMIC_SHARED_BASE;
            if (!variable.isDeclaration()) {
                address = SHARED_BASE + offset;
                bytes = offset + module.getDataLayout().getTypeAllocSize(variable.getValueType());
            }
            Constant *number = ConstantInt::get(Type::getInt64Ty(module.getContext()), address);
            variable.replaceAllUsesWith(ConstantExpr::getIntToPtr(number, variable.getType()));
            variable.eraseFromParent();
        } else if (variable.isExternallyInitialized()) {
            variable.setConstant(false);
            variable.setLinkage(GlobalValue::ExternalLinkage);
            variable.setVisibility(GlobalValue::ProtectedVisibility);
        }
    }
    return bytes;
}

// Adds a struct Kernel, whose function unpacks the arguments as hipLaunchKernel gets them.
void export_kernel(Function &kernel, unsigned shared_bytes) {
    Module &module = *kernel.getParent();
    IRBuilder<> builder(module.getContext());
    Type *pointer = builder.getPtrTy();
    Function *enter = Function::Create(FunctionType::get(builder.getVoidTy(), pointer, false),
                                       GlobalValue::InternalLinkage, kernel.getName() + ".enter", module);
    builder.SetInsertPoint(BasicBlock::Create(module.getContext(), "", enter));
    SmallVector<Value *> arguments;
    for (Argument &parameter : kernel.args()) {
        Value *slot = builder.CreateConstGEP1_32(pointer, enter->getArg(0), parameter.getArgNo());
        arguments.push_back(parameter.hasByRefAttr()
                                ? builder.CreateLoad(parameter.getType(), slot)
                                : builder.CreateLoad(parameter.getType(), builder.CreateLoad(pointer, slot)));
    }
    builder.CreateCall(&kernel, arguments)->setAttributes(kernel.getAttributes());
    builder.CreateRetVoid();

    unsigned wave =
        kernel.getFnAttribute("target-features").getValueAsString().contains("+wavefrontsize32") ? 32 : 64;
    unsigned most = 1024;
    kernel.getFnAttribute("amdgpu-flat-work-group-size")
        .getValueAsString()
        .split(',')
        .second.getAsInteger(10, most);
    Constant *fields = ConstantStruct::getAnon(
        {enter, builder.getInt32(wave), builder.getInt32(most), builder.getInt32(shared_bytes)});
    new GlobalVariable(module, fields->getType(), true, GlobalValue::ExternalLinkage, fields,
                       kernel.getName() + ".kernel");
}

} // namespace

int main(int count, char **arguments) {
    if (count != 3)
        return errs() << "usage: retarget IN.bc OUT.bc\n", 2;
    LLVMContext context;
    SMDiagnostic problem;
    std::unique_ptr<Module> module = parseIRFile(arguments[1], problem, context);
    if (!module)
        return problem.print("retarget", errs()), 1;

    SmallVector<Function *> defined;
    for (Function &function : *module)
        if (!function.isDeclaration())
            defined.push_back(&function);
    unsigned next_site = 0;
    for (Function *function : defined)
        Meetings(*function, next_site).place();

    module->setTargetTriple("x86_64-pc-linux-gnu");
    module->setDataLayout("e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128");
    unsigned shared_bytes = place_variables(*module);
    for (Function *function : defined)
        if (function->getCallingConv() == CallingConv::AMDGPU_KERNEL)
            export_kernel(*function, shared_bytes);
    for (Function &function : *module) {
        if (function.isIntrinsic())
            continue;
        function.setCallingConv(CallingConv::C);
        function.setAttributes(function.getAttributes().removeFnAttributes(context));
        if (function.isDeclaration())
            function.setVisibility(GlobalValue::DefaultVisibility), function.setDSOLocal(false);
        for (Instruction &i : make_early_inc_range(instructions(function)))
            lower(i);
    }

    std::error_code error;
    raw_fd_ostream out(arguments[2], error);
    if (error)
        return errs() << "retarget: " << arguments[2] << ": " << error.message() << "\n", 1;
    WriteBitcodeToFile(*module, out);
}
