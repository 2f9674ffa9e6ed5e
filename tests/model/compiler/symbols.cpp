// Gives shared variables their addresses, and exports kernels and the other variables to the runtime.
#include "../abi.h"
#include "steps.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/ReplaceConstant.h>
#include <llvm/Support/OptimizedStructLayout.h>

using namespace llvm;

namespace {

uint64_t size_of(const GlobalVariable &variable) {
    return variable.getDataLayout().getTypeAllocSize(variable.getValueType());
}

// AMD's code generator aligns a static variable for the widest access that fits it.
Align alignment_of(const GlobalVariable &variable) {
    Align declared =
        variable.getDataLayout().getValueOrABITypeAlignment(variable.getAlign(), variable.getValueType());
    return std::max(declared, Align(std::clamp<uint64_t>(PowerOf2Ceil(size_of(variable)), 1, 16)));
}

// The shared variables that a kernel names, itself or through the functions and constants that it names.
SmallVector<const GlobalVariable *> shared_variables_of(const Function &kernel) {
    SetVector<const Constant *> reached;
    auto reach_operands = [&](const User &user) {
        for (const Value *operand : user.operand_values())
            if (const auto *constant = dyn_cast_or_null<Constant>(operand))
                reached.insert(constant);
    };
    SmallVector<const GlobalVariable *> variables;
    reached.insert(&kernel);
    for (size_t i = 0; i < reached.size(); i++) {
        const Constant *next = reached[i];
        if (const auto *function = dyn_cast<Function>(next))
            for_each(instructions(function), reach_operands);
        else if (const auto *variable = dyn_cast<GlobalVariable>(next);
                 variable && variable->getAddressSpace() == SHARED)
            variables.push_back(variable);
        else
            reach_operands(*next);
    }
    return variables;
}

// The GPU packs a kernel's static variables. Dynamic memory follows, aligned only as its declarations ask.
uint64_t shared_bytes_of(const Function &kernel) {
    SmallVector<OptimizedStructLayoutField> fields;
    Align dynamic;
    for (const GlobalVariable *variable : shared_variables_of(kernel)) {
        if (size_of(*variable))
            fields.emplace_back(variable, size_of(*variable), alignment_of(*variable));
        else
            dynamic = std::max(dynamic, alignment_of(*variable));
    }
    return alignTo(performOptimizedStructLayout(fields).first, dynamic);
}

// Where dynamic shared memory starts depends on the kernel, so the runtime says it.
void place_dynamic(GlobalVariable &variable) {
    Constant *address = variable.getParent()->getOrInsertGlobal("cpuhip_dynamic_shared", variable.getType());
    convertUsersOfConstantsToInstructions({&variable});
    DenseMap<Function *, Value *> loads;
    for (Use &use : make_early_inc_range(variable.uses())) {
        Function *function = cast<Instruction>(use.getUser())->getFunction();
        Value *&load = loads[function];
        if (!load)
            load = IRBuilder<>(&function->front().front()).CreateLoad(variable.getType(), address);
        use.set(load);
    }
}

// Returns the bytes that the static shared variables of all kernels take.
uint64_t place_variables(Module &module) {
    uint64_t bytes = 0;
    for (GlobalVariable &variable : make_early_inc_range(module.globals())) {
        if (variable.getAddressSpace() == SHARED) {
            if (size_of(variable)) {
                bytes = alignTo(bytes, alignment_of(variable));
                Constant *address =
                    ConstantInt::get(Type::getInt64Ty(module.getContext()), SHARED_BASE + bytes);
                variable.replaceAllUsesWith(ConstantExpr::getIntToPtr(address, variable.getType()));
                bytes += size_of(variable);
            } else {
                place_dynamic(variable);
            }
            variable.eraseFromParent();
        } else if (variable.isExternallyInitialized()) {
            variable.setConstant(false);
            variable.setLinkage(GlobalValue::ExternalLinkage);
            variable.setVisibility(GlobalValue::ProtectedVisibility);
        }
    }
    return bytes;
}

// A function that unpacks the arguments as hipLaunchKernel gets them, and calls the kernel.
Function *create_entry(Function &kernel) {
    IRBuilder<> builder(kernel.getContext());
    Type *pointer = builder.getPtrTy();
    Function *enter =
        Function::Create(FunctionType::get(builder.getVoidTy(), pointer, false), GlobalValue::InternalLinkage,
                         kernel.getName() + ".enter", kernel.getParent());
    builder.SetInsertPoint(BasicBlock::Create(kernel.getContext(), "", enter));
    SmallVector<Value *> arguments;
    for (Argument &parameter : kernel.args()) {
        Value *slot = builder.CreateConstGEP1_32(pointer, enter->getArg(0), parameter.getArgNo());
        Value *address = parameter.hasByRefAttr() ? slot : builder.CreateLoad(pointer, slot);
        arguments.push_back(builder.CreateLoad(parameter.getType(), address));
    }
    builder.CreateCall(&kernel, arguments)->setAttributes(kernel.getAttributes());
    builder.CreateRetVoid();
    return enter;
}

// Adds a struct Kernel.
void export_kernel(Function &kernel, uint32_t shared_bytes, uint32_t module_shared_bytes) {
    IRBuilder<> builder(kernel.getContext());
    StringRef bounds = kernel.getFnAttribute("amdgpu-flat-work-group-size").getValueAsString();
    unsigned most = 1024;
    bounds.split(',').second.getAsInteger(10, most);
    Constant *fields =
        ConstantStruct::getAnon({create_entry(kernel), builder.getInt32(most), builder.getInt32(shared_bytes),
                                 builder.getInt32(module_shared_bytes)});
    std::string name = (kernel.getName() + ".kernel").str();
    cast<GlobalVariable>(kernel.getParent()->getOrInsertGlobal(name, fields->getType()))
        ->setInitializer(fields);
}

} // namespace

bool export_symbols(Module &module) {
    for (GlobalVariable &variable : make_early_inc_range(module.globals()))
        if (variable.getName().starts_with("llvm."))
            variable.eraseFromParent();
    SmallVector<std::pair<Function *, uint64_t>> kernels;
    for (Function &function : module)
        if (!function.isDeclaration() && function.getCallingConv() == CallingConv::AMDGPU_KERNEL)
            kernels.emplace_back(&function, shared_bytes_of(function));
    for (GlobalVariable &variable : module.globals())
        variable.removeDeadConstantUsers();
    uint64_t module_shared_bytes = place_variables(module);
    for (auto [kernel, shared_bytes] : kernels) {
        if (shared_bytes > SHARED_LIMIT) {
            errs() << "cpuhip: error: " << kernel->getName() << " has " << shared_bytes
                   << " bytes of shared memory, and the GPU " << SHARED_LIMIT << "\n";
            return false;
        }
        export_kernel(*kernel, shared_bytes, module_shared_bytes);
    }
    return true;
}
