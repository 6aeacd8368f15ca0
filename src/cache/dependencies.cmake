# The cache tells one build from another by this. Its hash function is LLVM's BLAKE3.
target_link_options(zeroset_objects PUBLIC LINKER:--build-id)
