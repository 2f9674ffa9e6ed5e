// The calls by which a program registers its device code, before main.
#include "api.h"

#include <dlfcn.h>
#include <elf.h>
#include <map>
#include <string>
#include <sys/mman.h>
#include <unistd.h>

namespace {

std::map<const void *, const Kernel *> kernels;

void *find(void *module, const std::string &name) {
    void *address = dlsym(module, name.c_str());
    if (!address)
        fail("the device code lacks ", name.c_str());
    return address;
}

} // namespace

const Kernel *kernel_of(const void *stub) {
    auto found = kernels.find(stub);
    return found == kernels.end() ? nullptr : found->second;
}

extern "C" {

// In the place of a fat binary, the program holds a shared object for x86-64. Its file stays open, because
// the loader would take another with the same number for the same object.
void *__hipRegisterFatBinary(const void *const *wrapper) {
    const auto *elf = static_cast<const Elf64_Ehdr *>(wrapper[1]);
    ssize_t size = elf->e_shoff + elf->e_shnum * elf->e_shentsize;
    int file = memfd_create("device code", MFD_CLOEXEC);
    if (file < 0 || write(file, elf, size) != size)
        fail("cannot unpack the device code");
    void *module = dlopen(("/proc/self/fd/" + std::to_string(file)).c_str(), RTLD_LAZY);
    if (!module)
        fail(dlerror());
    return module;
}

void __hipUnregisterFatBinary(void *) {}

void __hipRegisterFunction(void *module, const void *stub, const char *name) {
    kernels[stub] = static_cast<const Kernel *>(find(module, name + std::string(".kernel")));
}

// A variable that the device never uses may be gone.
void __hipRegisterVar(void *module, void *symbol, const char *name, const char *, int, size_t size) {
    if (void *address = dlsym(module, name))
        add_variable(symbol, address, size);
}

// Host and device reach a managed variable through a pointer each.
void __hipRegisterManagedVar(void *module, void **pointer, void *initial, const char *name, size_t size) {
    *pointer = *static_cast<void **>(find(module, name)) = initial;
    add_variable(initial, initial, size);
}
}
