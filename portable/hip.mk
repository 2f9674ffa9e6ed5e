# make USE_HIP=1: this folder takes the place of the CUDA toolkit. Written by chipify --portable.
# Choose the GPUs with GPU_TARGETS="gfx90a gfx1100". Without it, those of this machine are used.
ifndef HIP_NVCC
HIP_TOOLKIT := $(patsubst %/,%,$(dir $(lastword $(MAKEFILE_LIST))))
HIP_WHOLE_PATH := $(CURDIR)/$(HIP_TOOLKIT)
# make cannot hold a path with a space.
HIP_TOOLKIT := $(if $(word 2,$(CURDIR)),$(HIP_TOOLKIT),$(abspath $(HIP_TOOLKIT)))
HIP_NVCC := $(HIP_TOOLKIT)/bin/nvcc
#@MAKE_ROOT@
#@MAKE_OPENMP@
export ROCM_PATH := $(ROCM_PATH)
$(foreach name,CUDA_HOME CUDA_PATH CUDA_ROOT CUDA_INSTALL_PATH CUDA_TOOLKIT_PATH CUDA_TOOLKIT_ROOT CUDA_TOOLKIT_ROOT_DIR,\
  $(eval override $(name) := $(HIP_TOOLKIT)))
ifeq ($(origin NVCC),environment)
NVCC := $(HIP_NVCC)
endif

# $(shell which nvcc) does not see what is exported.
export PATH := $(HIP_WHOLE_PATH)/bin:$(PATH)
SHELL := /usr/bin/env PATH='$(HIP_TOOLKIT)/bin:$(subst $() ,\ ,$(PATH))' $(SHELL)

# A host compiler looks here before any toolkit that the Makefile names. One that is called by name uses the two paths.
HIP_HOST_FLAGS := -D__HIP_PLATFORM_AMD__ -I$(HIP_TOOLKIT)/include -L$(HIP_TOOLKIT)/lib64 -Wno-unused-result \
  $(if $(filter /usr,$(ROCM_PATH)),,-isystem $(ROCM_PATH)/include -L$(ROCM_PATH)/lib) $(HIP_OPENMP_LIBRARY)
%: private override CC += $(HIP_HOST_FLAGS)
%: private override CXX += $(HIP_HOST_FLAGS)
export CPATH := $(HIP_WHOLE_PATH)/include:$(ROCM_PATH)/include$(if $(CPATH),:$(CPATH))
export LIBRARY_PATH := $(HIP_WHOLE_PATH)/lib64:$(ROCM_PATH)/lib$(if $(LIBRARY_PATH),:$(LIBRARY_PATH))
endif
MAKEFILE_LIST := $(filter-out %/hip.mk,$(MAKEFILE_LIST))
