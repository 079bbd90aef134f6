// Every compute shader begins with testify(): see gpu/witness.go.

layout(std430, binding = 7) buffer Witness {
    uint dispatchesRun;
};

void testify() {
    if (gl_GlobalInvocationID == uvec3(0)) {
        atomicAdd(dispatchesRun, 1u);
    }
}
