// Keeps the lanes of a wavefront in lockstep wherever one of them could tell the difference.
#include "steps.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/Support/Regex.h>

using namespace llvm;

namespace {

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

    // All lanes finish a read before any writes, and a write before any reads. A run of reads needs one
    // meeting.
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

} // namespace

void place_meetings(Module &module) {
    unsigned next_site = 0;
    for (Function &function : module)
        if (!function.isDeclaration())
            Meetings(function, next_site).place();
}
