"""Derives the name tables in mappings/ from the CUDA and HIP headers.

It needs libclang 19, and bin/hipcc under both ROCm folders. Empty the --cache folder when the headers change.

Names. The header that declares a name decides its library. An exception gives the target, or else a naming
rule does, whose answer counts only if that library's HIP headers declare it. A target that only the newer
ROCm declares gets a `rocm` release. A name with no target gets `-`, and one that stays the same gets no row,
unless it has advice or is NCCL's. Comparing the members of mapped structs gives the `field` rows, and the
names that only HIP's runtime header declares give the `reserved` rows.

The roc libraries. Each function is compared with CUDA's, parameter by parameter. The types must correspond,
and a parameter named as scratch memory, rows or columns must be so named on both sides. Pointers to complex
and 16-bit numbers get casts, and any other difference gives a warning. roc/headers.tsv is not generated.

The prelude. 50-cuda.decl leaves out every global name that a hand-written .decl file declares, but for those
in data/overloaded.txt, so run with --only-prelude after adding one. Its names and signatures are CUDA's, but
three things follow HIP, so that clang finds what translation would break: types that become one in HIP are
one type, a struct whose members HIP orders differently is marked `reordered`, and cuRAND's states have a
constructor and private members. Most functions of the host libraries take `...`, as do those in
data/removed.tsv.
"""
