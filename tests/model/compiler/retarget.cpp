// Turns the structured LLVM IR of an AMD device module into IR for x86-64 that describes one lane.
//
//   retarget IN.bc OUT.bc
#include "steps.h"

#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Support/SourceMgr.h>

using namespace llvm;

static bool retarget(Module &module) {
    place_meetings(module);
    module.setTargetTriple("x86_64-pc-linux-gnu");
    module.setDataLayout("e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128");
    if (!export_symbols(module))
        return false;
    lower_instructions(module);
    return true;
}

int main(int count, char **arguments) {
    if (count != 3) {
        errs() << "usage: retarget IN.bc OUT.bc\n";
        return 2;
    }
    LLVMContext context;
    SMDiagnostic problem;
    std::unique_ptr<Module> module = parseIRFile(arguments[1], problem, context);
    if (!module) {
        problem.print("retarget", errs());
        return 1;
    }
    if (!retarget(*module))
        return 1;
    std::error_code error;
    raw_fd_ostream out(arguments[2], error);
    if (error) {
        errs() << "retarget: " << arguments[2] << ": " << error.message() << "\n";
        return 1;
    }
    WriteBitcodeToFile(*module, out);
}
