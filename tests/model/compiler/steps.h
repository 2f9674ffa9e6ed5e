// The steps that turn a device module into code for one lane, in their order.
#ifndef MODEL_STEPS_H
#define MODEL_STEPS_H

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>

enum AddressSpace { SHARED = 3, CONSTANT = 4, PRIVATE = 5 };

// Inserts a call at each place where lanes wait for each other. The control flow must be structured.
void place_meetings(llvm::Module &module);

// Makes kernels and variables known to the runtime. Returns false, with a message, if a kernel has more
// shared memory than the GPU.
bool export_symbols(llvm::Module &module);

// Replaces what x86-64 lacks, or answers otherwise than an AMD GPU.
void lower_instructions(llvm::Module &module);

// Calls a function of the runtime, whose type is that of the arguments.
llvm::CallInst *call_runtime(llvm::Instruction *before, const std::string &name, llvm::Type *result,
                             llvm::ArrayRef<llvm::Value *> arguments);

#endif
