// mma.sync in each shape and type, and the instructions that move its fragments.
#include "matrices.cuh"

#include <cuda_bf16.h>
#include <cuda_fp16.h>

#define F32_2_1(opcode)                                                                                      \
    asm("mma.sync.aligned." opcode " {%0,%1,%2,%3}, {%4,%5}, {%6}, {%7,%8,%9,%10};"                          \
        : "=f"(d[0]), "=f"(d[1]), "=f"(d[2]), "=f"(d[3])                                                     \
        : "r"(a[0]), "r"(a[1]), "r"(b[0]), "f"(c[0]), "f"(c[1]), "f"(c[2]), "f"(c[3]));                      \
    probe.put(digest(d))
#define F32_4_2(opcode)                                                                                      \
    asm("mma.sync.aligned." opcode " {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%10,%11,%12,%13};"              \
        : "=f"(d[0]), "=f"(d[1]), "=f"(d[2]), "=f"(d[3])                                                     \
        : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]), "f"(c[0]), "f"(c[1]), "f"(c[2]), \
          "f"(c[3]));                                                                                        \
    probe.put(digest(d))
#define F32_QUADS(opcode)                                                                                    \
    asm("mma.sync.aligned." opcode                                                                           \
        " {%0,%1,%2,%3,%4,%5,%6,%7}, {%8,%9}, {%10,%11}, {%12,%13,%14,%15,%16,%17,%18,%19};"                 \
        : "=f"(d[0]), "=f"(d[1]), "=f"(d[2]), "=f"(d[3]), "=f"(d[4]), "=f"(d[5]), "=f"(d[6]), "=f"(d[7])     \
        : "r"(a[0]), "r"(a[1]), "r"(b[0]), "r"(b[1]), "f"(c[0]), "f"(c[1]), "f"(c[2]), "f"(c[3]), "f"(c[4]), \
          "f"(c[5]), "f"(c[6]), "f"(c[7]));                                                                  \
    probe.put(digest(d))
#define F16_QUADS(opcode)                                                                                    \
    asm("mma.sync.aligned." opcode " {%0,%1,%2,%3}, {%4,%5}, {%6,%7}, {%8,%9,%10,%11};"                      \
        : "=r"(d[0]), "=r"(d[1]), "=r"(d[2]), "=r"(d[3])                                                     \
        : "r"(a[0]), "r"(a[1]), "r"(b[0]), "r"(b[1]), "r"(c[0]), "r"(c[1]), "r"(c[2]), "r"(c[3]));           \
    probe.put(digest(d))
#define PAIR_1_1(opcode)                                                                                     \
    asm("mma.sync.aligned." opcode " {%0,%1}, {%2}, {%3}, {%4,%5};"                                          \
        : "=r"(d[0]), "=r"(d[1])                                                                             \
        : "r"(a[0]), "r"(b[0]), "r"(c[0]), "r"(c[1]));                                                       \
    probe.put(digest(d))
#define PAIR_2_1(opcode)                                                                                     \
    asm("mma.sync.aligned." opcode " {%0,%1}, {%2,%3}, {%4}, {%5,%6};"                                       \
        : "=r"(d[0]), "=r"(d[1])                                                                             \
        : "r"(a[0]), "r"(a[1]), "r"(b[0]), "r"(c[0]), "r"(c[1]));                                            \
    probe.put(digest(d))
#define PAIR_4_2(opcode)                                                                                     \
    asm("mma.sync.aligned." opcode " {%0,%1}, {%2,%3,%4,%5}, {%6,%7}, {%8,%9};"                              \
        : "=r"(d[0]), "=r"(d[1])                                                                             \
        : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]), "r"(c[0]), "r"(c[1]));           \
    probe.put(digest(d))
#define S32_2_1(opcode)                                                                                      \
    asm("mma.sync.aligned." opcode " {%0,%1,%2,%3}, {%4,%5}, {%6}, {%7,%8,%9,%10};"                          \
        : "=r"(d[0]), "=r"(d[1]), "=r"(d[2]), "=r"(d[3])                                                     \
        : "r"(a[0]), "r"(a[1]), "r"(b[0]), "r"(c[0]), "r"(c[1]), "r"(c[2]), "r"(c[3]));                      \
    probe.put(digest(d))
#define S32_4_2(opcode)                                                                                      \
    asm("mma.sync.aligned." opcode " {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%10,%11,%12,%13};"              \
        : "=r"(d[0]), "=r"(d[1]), "=r"(d[2]), "=r"(d[3])                                                     \
        : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]), "r"(c[0]), "r"(c[1]), "r"(c[2]), \
          "r"(c[3]));                                                                                        \
    probe.put(digest(d))
#define F64_1_1(opcode)                                                                                      \
    asm("mma.sync.aligned." opcode " {%0,%1}, {%2}, {%3}, {%4,%5};"                                          \
        : "=d"(d[0]), "=d"(d[1])                                                                             \
        : "d"(a[0]), "d"(b[0]), "d"(c[0]), "d"(c[1]));                                                       \
    probe.put(digest(d))
#define F64_2_1(opcode)                                                                                      \
    asm("mma.sync.aligned." opcode " {%0,%1,%2,%3}, {%4,%5}, {%6}, {%7,%8,%9,%10};"                          \
        : "=d"(d[0]), "=d"(d[1]), "=d"(d[2]), "=d"(d[3])                                                     \
        : "d"(a[0]), "d"(a[1]), "d"(b[0]), "d"(c[0]), "d"(c[1]), "d"(c[2]), "d"(c[3]));                      \
    probe.put(digest(d))
#define F64_4_2(opcode)                                                                                      \
    asm("mma.sync.aligned." opcode " {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%10,%11,%12,%13};"              \
        : "=d"(d[0]), "=d"(d[1]), "=d"(d[2]), "=d"(d[3])                                                     \
        : "d"(a[0]), "d"(a[1]), "d"(a[2]), "d"(a[3]), "d"(b[0]), "d"(b[1]), "d"(c[0]), "d"(c[1]), "d"(c[2]), \
          "d"(c[3]));                                                                                        \
    probe.put(digest(d))
#define F64_8_4(opcode)                                                                                      \
    asm("mma.sync.aligned." opcode                                                                           \
        " {%0,%1,%2,%3}, {%4,%5,%6,%7,%8,%9,%10,%11}, {%12,%13,%14,%15}, {%16,%17,%18,%19};"                 \
        : "=d"(d[0]), "=d"(d[1]), "=d"(d[2]), "=d"(d[3])                                                     \
        : "d"(a[0]), "d"(a[1]), "d"(a[2]), "d"(a[3]), "d"(a[4]), "d"(a[5]), "d"(a[6]), "d"(a[7]), "d"(b[0]), \
          "d"(b[1]), "d"(b[2]), "d"(b[3]), "d"(c[0]), "d"(c[1]), "d"(c[2]), "d"(c[3]));                      \
    probe.put(digest(d))

#define FILL(array, ...)                                                                                     \
    for (unsigned i = 0; i < sizeof(array) / sizeof *(array); i++)                                           \
    (array)[i] = __VA_ARGS__

__device__ unsigned two_halves(unsigned salt) {
    return __half_as_ushort(small_number(salt)) | __half_as_ushort(small_number(salt + 100)) << 16;
}

__device__ unsigned two_bfloats(unsigned salt) {
    return __float_as_uint(small_number(salt)) >> 16 | __float_as_uint(small_number(salt + 100));
}

__global__ void float_sums(Probe probe) {
    if (sits_out())
        return;
    unsigned a[4], b[2];
    float c[8], d[8] = {};
    FILL(a, two_halves(i));
    FILL(b, two_halves(10 + i));
    FILL(c, small_number(20 + i));
    F32_2_1("m16n8k8.row.col.f32.f16.f16.f32");
    F32_4_2("m16n8k16.row.col.f32.f16.f16.f32");
    F32_QUADS("m8n8k4.row.col.f32.f16.f16.f32");
    F32_QUADS("m8n8k4.col.row.f32.f16.f16.f32");
    FILL(a, two_bfloats(i));
    FILL(b, two_bfloats(10 + i));
    F32_2_1("m16n8k8.row.col.f32.bf16.bf16.f32");
    F32_4_2("m16n8k16.row.col.f32.bf16.bf16.f32");
    // The low 13 bits of a tf32 do not count.
    FILL(a, __float_as_uint(small_number(i) + 4) | noise(30 + i) % 8192);
    FILL(b, __float_as_uint(small_number(10 + i) - 4) | noise(40 + i) % 8192);
    F32_2_1("m16n8k4.row.col.f32.tf32.tf32.f32");
    F32_4_2("m16n8k8.row.col.f32.tf32.tf32.f32");
    FILL(a, (noise(i) & 0x8f8f8f8f) | 0x30303030);
    FILL(b, (noise(10 + i) & 0x87878787) | 0x38383838);
    F32_4_2("m16n8k32.row.col.f32.e4m3.e5m2.f32");
}

__global__ void half_sums(Probe probe) {
    if (sits_out())
        return;
    unsigned a[4], b[2], c[4], d[4] = {};
    FILL(a, two_halves(i));
    FILL(b, two_halves(10 + i));
    FILL(c, two_halves(20 + i));
    PAIR_2_1("m16n8k8.row.col.f16.f16.f16.f16");
    PAIR_4_2("m16n8k16.row.col.f16.f16.f16.f16");
    F16_QUADS("m8n8k4.row.row.f16.f16.f16.f16");
    F16_QUADS("m8n8k4.col.col.f16.f16.f16.f16");
}

__global__ void integer_sums(Probe probe) {
    if (sits_out())
        return;
    unsigned a[4], b[2], c[4], d[4] = {};
    FILL(a, noise(i));
    FILL(b, noise(10 + i));
    // Close to both ends of the range.
    FILL(c, 0x80000000U + noise(20 + i) % 65536 - 32768);
    PAIR_1_1("m8n8k16.row.col.s32.s8.s8.s32");
    PAIR_1_1("m8n8k16.row.col.satfinite.s32.u8.s8.s32");
    S32_2_1("m16n8k16.row.col.s32.s8.u8.s32");
    S32_4_2("m16n8k32.row.col.s32.u8.u8.s32");
    S32_4_2("m16n8k32.row.col.s32.s8.s8.s32.satfinite");
    PAIR_1_1("m8n8k32.row.col.s32.s4.u4.s32");
    S32_2_1("m16n8k32.row.col.s32.u4.s4.s32");
    S32_4_2("m16n8k64.row.col.s32.s4.s4.s32");
    PAIR_1_1("m8n8k128.row.col.s32.b1.b1.s32.xor.popc");
    S32_2_1("m16n8k128.row.col.s32.b1.b1.s32.and.popc");
    S32_4_2("m16n8k256.row.col.s32.b1.b1.s32.xor.popc");
}

__global__ void double_sums(Probe probe) {
    if (sits_out())
        return;
    double a[8], b[4], c[4], d[4] = {};
    FILL(a, small_number(i) * 1000001.0);
    FILL(b, small_number(10 + i) * 1001.0);
    FILL(c, small_number(20 + i));
    F64_1_1("m8n8k4.row.col.f64.f64.f64.f64");
    F64_2_1("m16n8k4.row.col.f64.f64.f64.f64");
    F64_4_2("m16n8k8.row.col.f64.f64.f64.f64");
    F64_8_4("m16n8k16.row.col.f64.f64.f64.f64");
}

__global__ void moves(Probe probe) {
    __shared__ uint4 rows[96];
    if (sits_out())
        return;
    const unsigned own = block_thread(), other = own - lane() + lane() * 5 % 32;
    const unsigned address = static_cast<unsigned>(__cvta_generic_to_shared(&rows[other]));
    unsigned d[4] = {};
    rows[own] = make_uint4(noise(1), noise(2), noise(3), noise(4));
    __syncwarp();
#define LOAD(form, list)                                                                                     \
    asm volatile("ldmatrix.sync.aligned." form ".shared.b16 {" list "}, [%4];"                               \
                 : "+r"(d[0]), "+r"(d[1]), "+r"(d[2]), "+r"(d[3])                                            \
                 : "r"(address)                                                                              \
                 : "memory");                                                                                \
    probe.put(digest(d))
    LOAD("m8n8.x1", "%0");
    LOAD("x2.m8n8", "%0, %1");
    LOAD("m8n8.x4", "%0, %1, %2, %3");
    LOAD("m8n8.x1.trans", "%3");
    LOAD("m8n8.x2.trans", "%2, %1");
    LOAD("trans.m8n8.x4", "%0, %1, %2, %3");
    asm volatile("ldmatrix.sync.aligned.m8n8.x1.b16 {%0}, [%1];" : "=r"(d[0]) : "l"(&rows[other]) : "memory");
    asm volatile("movmatrix.sync.aligned.m8n8.trans.b16 %0, %1;" : "=r"(d[1]) : "r"(noise(5)));
    probe.put(digest(d));
#define STORE(form, list)                                                                                    \
    __syncwarp();                                                                                            \
    asm volatile("stmatrix.sync.aligned." form ".shared::cta.b16 [%4], {" list "};" ::"r"(d[0]), "r"(d[1]),  \
                 "r"(d[2]), "r"(d[3]), "r"(address)                                                          \
                 : "memory");                                                                                \
    __syncwarp();                                                                                            \
    probe.put(rows[own].x + 3 * rows[own].y + 5 * rows[own].z + 7 * rows[own].w)
    STORE("m8n8.x4", "%0, %1, %2, %3");
    STORE("m8n8.x1", "%2");
    STORE("m8n8.x2.trans", "%1, %3");
    const unsigned edges[] = {0x3f801000, 0xbf803000, 0x7f7fffff, 0x7f800000, 0x00001000, 0x3f800fff};
    asm("cvt.rna.tf32.f32 %0, %1;"
        : "=r"(d[0])
        : "f"(lane() < 6 ? __uint_as_float(edges[lane()]) : uneven_float(6)));
    probe.put(d[0]);
}

int main() {
    run_whole_and_partial("float_sums", float_sums);
    run_whole_and_partial("half_sums", half_sums);
    run_whole_and_partial("integer_sums", integer_sums);
    run_whole_and_partial("double_sums", double_sums);
    run_whole_and_partial("moves", moves);
}
