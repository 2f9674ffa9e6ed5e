// Replaces the device library's functions that talk to the driver. The device's pass reads it before each
// source, so it includes nothing.
#define CPUHIP_DEVICE extern "C" __attribute__((device))
#define CPUHIP_OVERRIDE CPUHIP_DEVICE __attribute__((used, noinline))

typedef unsigned long long cpuhip_word;
typedef cpuhip_word cpuhip_pair __attribute__((vector_size(16)));

CPUHIP_DEVICE cpuhip_word cpuhip_hostcall(unsigned service, const cpuhip_word *words);
CPUHIP_DEVICE cpuhip_word cpuhip_malloc(cpuhip_word size);
CPUHIP_DEVICE void cpuhip_free(cpuhip_word address);
CPUHIP_DEVICE unsigned cpuhip_grid_arrive();
CPUHIP_DEVICE unsigned cpuhip_grid_round();

CPUHIP_OVERRIDE cpuhip_pair __ockl_hostcall_preview(unsigned service, cpuhip_word a, cpuhip_word b,
                                                    cpuhip_word c, cpuhip_word d, cpuhip_word e,
                                                    cpuhip_word f, cpuhip_word g, cpuhip_word h) {
    cpuhip_word words[] = {a, b, c, d, e, f, g, h};
    return cpuhip_pair{cpuhip_hostcall(service, words), 0};
}
CPUHIP_OVERRIDE cpuhip_word __ockl_dm_alloc(cpuhip_word size) {
    return cpuhip_malloc(size);
}
CPUHIP_OVERRIDE void __ockl_dm_dealloc(cpuhip_word address) {
    cpuhip_free(address);
}

// One thread of each block waits for the other blocks, and the rest wait for it.
CPUHIP_OVERRIDE void __ockl_grid_sync() {
    __builtin_amdgcn_s_barrier();
    if (!(__builtin_amdgcn_workitem_id_x() | __builtin_amdgcn_workitem_id_y() |
          __builtin_amdgcn_workitem_id_z()))
        for (unsigned round = cpuhip_grid_arrive(); cpuhip_grid_round() == round;) {
        }
    __builtin_amdgcn_s_barrier();
}

// The nearest texel. A layer's number stands in the last coordinate.
typedef float cpuhip_float2 __attribute__((ext_vector_type(2)));
typedef float cpuhip_float4 __attribute__((ext_vector_type(4)));
typedef unsigned __attribute__((address_space(4))) * cpuhip_descriptor;
CPUHIP_DEVICE float cpuhip_sample(cpuhip_word texture, float x, float y, float z, int channel);

static inline __attribute__((device)) cpuhip_float4 cpuhip_texel(cpuhip_descriptor image, float x, float y,
                                                                 float z) {
    cpuhip_float4 texel;
    for (int channel = 0; channel < 4; channel++)
        texel[channel] = cpuhip_sample((cpuhip_word)image, x, y, z, channel);
    return texel;
}
#define CPUHIP_SAMPLER(name, Place, y, z)                                                                    \
    CPUHIP_DEVICE inline cpuhip_float4 name(cpuhip_descriptor image, cpuhip_descriptor, Place at) {          \
        return cpuhip_texel(image, at.x, y, z);                                                              \
    }
CPUHIP_SAMPLER(__ockl_image_sample_3D, cpuhip_float4, at.y, at.z)
CPUHIP_SAMPLER(__ockl_image_sample_2Da, cpuhip_float4, at.y, at.z)
CPUHIP_SAMPLER(__ockl_image_sample_1Da, cpuhip_float2, 0, at.y)
