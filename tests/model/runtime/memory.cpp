// Allocations, variables and copies. All memory is the host's, but a copy is checked against its allocation.
#include "api.h"

#include <cstdlib>
#include <cstring>
#include <map>
#include <mutex>
#include <optional>

namespace {

constexpr size_t ALIGNMENT = 256; // of an allocation, and of a row

struct Region {
    char *start;
    size_t size;
    bool allocated;
};

std::mutex tables;
std::map<const void *, Region, std::greater<>> regions; // by start
std::map<const void *, Region> variables;               // by the host's symbol
size_t bytes_in_use;

size_t aligned(size_t size) {
    return (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
}

// The bytes from an address to the end of its region, or none if the runtime does not know it.
std::optional<size_t> room_at(const void *address) {
    std::lock_guard lock(tables);
    auto found = regions.lower_bound(address);
    if (found == regions.end())
        return {};
    size_t offset = uintptr_t(address) - uintptr_t(found->first);
    return offset < found->second.size ? std::optional(found->second.size - offset) : std::nullopt;
}

bool fits(const void *address, size_t size) {
    return address && size <= room_at(address).value_or(size);
}

hipError_t allocate(void **result, size_t size) {
    if (!result || !size)
        return give(result, nullptr);
    std::lock_guard lock(tables);
    char *start = size <= DEVICE_BYTES - bytes_in_use
                      ? static_cast<char *>(aligned_alloc(ALIGNMENT, aligned(size)))
                      : nullptr;
    if (!start)
        return finish(hipErrorOutOfMemory);
    memset(start, FILL, size);
    regions[start] = {start, size, true};
    bytes_in_use += size;
    return give(result, start);
}

hipError_t locate(const void *symbol, size_t offset, size_t size, Region *part) {
    std::lock_guard lock(tables);
    auto found = variables.find(symbol);
    if (found == variables.end())
        return finish(hipErrorInvalidSymbol);
    const Region &variable = found->second;
    if (offset + size > variable.size)
        return finish(hipErrorInvalidValue);
    return give(part, Region{variable.start + offset, variable.size - offset, false});
}

} // namespace

void add_variable(const void *symbol, void *address, size_t size) {
    std::lock_guard lock(tables);
    variables[symbol] = regions[address] = {static_cast<char *>(address), size, false};
}

hipError_t hipMalloc(void **result, size_t size) {
    return allocate(result, size);
}
hipError_t hipMallocAsync(void **result, size_t size, hipStream_t) {
    return allocate(result, size);
}
hipError_t hipHostMalloc(void **result, size_t size, unsigned) {
    return allocate(result, size);
}
hipError_t hipHostAlloc(void **result, size_t size, unsigned) {
    return allocate(result, size);
}
hipError_t hipMallocManaged(void **result, size_t size, unsigned) {
    return size ? allocate(result, size) : finish(hipErrorInvalidValue);
}

hipError_t hipMallocPitch(void **result, size_t *pitch, size_t width, size_t height) {
    if (hipError_t code = give(pitch, aligned(width)))
        return code;
    return allocate(result, *pitch * height);
}

hipError_t hipFree(void *address) {
    if (!address)
        return finish();
    std::lock_guard lock(tables);
    auto found = regions.find(address);
    if (found == regions.end() || !found->second.allocated)
        return finish(hipErrorInvalidValue);
    bytes_in_use -= found->second.size;
    regions.erase(found);
    free(address);
    return finish();
}
hipError_t hipFreeAsync(void *address, hipStream_t) {
    return hipFree(address);
}
hipError_t hipHostFree(void *address) {
    return hipFree(address);
}

hipError_t hipMemGetInfo(size_t *unused, size_t *total) {
    std::lock_guard lock(tables);
    if (unused)
        *unused = DEVICE_BYTES - bytes_in_use;
    return total ? give(total, DEVICE_BYTES) : finish();
}

hipError_t hipHostGetDevicePointer(void **result, void *address, unsigned flags) {
    return !flags && room_at(address) ? give(result, address) : finish(hipErrorInvalidValue);
}

hipError_t hipMemPrefetchAsync(const void *address, size_t size, int, hipStream_t) {
    return finish(size && fits(address, size) ? hipSuccess : hipErrorInvalidValue);
}

hipError_t hipMemset(void *to, int byte, size_t size) {
    if (size > room_at(to).value_or(0))
        return finish(hipErrorInvalidValue);
    if (size)
        memset(to, byte, size);
    return finish();
}
hipError_t hipMemsetAsync(void *to, int byte, size_t size, hipStream_t) {
    return hipMemset(to, byte, size);
}

hipError_t hipMemcpy(void *to, const void *from, size_t size, hipMemcpyKind kind) {
    if (!size)
        return finish();
    if (kind > hipMemcpyDefault && kind != hipMemcpyDeviceToDeviceNoCU)
        return finish(hipErrorInvalidMemcpyDirection);
    if (!fits(to, size) || !fits(from, size))
        return finish(hipErrorInvalidValue);
    memmove(to, from, size);
    return finish();
}
hipError_t hipMemcpyAsync(void *to, const void *from, size_t size, hipMemcpyKind kind, hipStream_t) {
    return hipMemcpy(to, from, size, kind);
}
hipError_t hipMemcpyWithStream(void *to, const void *from, size_t size, hipMemcpyKind kind, hipStream_t) {
    return hipMemcpy(to, from, size, kind);
}

hipError_t hipMemcpy2D(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width,
                       size_t height, hipMemcpyKind kind) {
    if (width > to_pitch || width > from_pitch)
        return finish(hipErrorInvalidPitchValue);
    for (size_t row = 0; row < height; row++)
        if (hipError_t code = hipMemcpy(static_cast<char *>(to) + row * to_pitch,
                                        static_cast<const char *>(from) + row * from_pitch, width, kind))
            return code;
    return finish();
}
hipError_t hipMemcpy2DAsync(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width,
                            size_t height, hipMemcpyKind kind, hipStream_t) {
    return hipMemcpy2D(to, to_pitch, from, from_pitch, width, height, kind);
}

hipError_t hipGetSymbolAddress(void **result, const void *symbol) {
    Region variable{};
    hipError_t code = locate(symbol, 0, 0, &variable);
    return code ? code : give(result, variable.start);
}

hipError_t hipGetSymbolSize(size_t *result, const void *symbol) {
    Region variable{};
    hipError_t code = locate(symbol, 0, 0, &variable);
    return code ? code : give(result, variable.size);
}

// Unlike CUDA's, the copies of symbols refuse hipMemcpyDefault.
hipError_t hipMemcpyToSymbol(const void *symbol, const void *from, size_t size, size_t offset,
                             hipMemcpyKind kind) {
    if (kind != hipMemcpyHostToDevice && kind != hipMemcpyDeviceToDevice)
        return finish(hipErrorInvalidMemcpyDirection);
    Region part{};
    hipError_t code = locate(symbol, offset, size, &part);
    return code ? code : hipMemcpy(part.start, from, size, kind);
}
hipError_t hipMemcpyToSymbolAsync(const void *symbol, const void *from, size_t size, size_t offset,
                                  hipMemcpyKind kind, hipStream_t) {
    return hipMemcpyToSymbol(symbol, from, size, offset, kind);
}

hipError_t hipMemcpyFromSymbol(void *to, const void *symbol, size_t size, size_t offset, hipMemcpyKind kind) {
    if (kind != hipMemcpyDeviceToHost && kind != hipMemcpyDeviceToDevice)
        return finish(hipErrorInvalidMemcpyDirection);
    Region part{};
    hipError_t code = locate(symbol, offset, size, &part);
    return code ? code : hipMemcpy(to, part.start, size, kind);
}
hipError_t hipMemcpyFromSymbolAsync(void *to, const void *symbol, size_t size, size_t offset,
                                    hipMemcpyKind kind, hipStream_t) {
    return hipMemcpyFromSymbol(to, symbol, size, offset, kind);
}
