package main

/*
#include <malloc.h>
#include <sys/resource.h>

// glibc sets 64 MiB of addresses aside for each thread's allocations, which soon uses up ulimit -v.
// This runs before Go starts its threads.
__attribute__((constructor)) static void shareOneArena(void) {
#ifdef M_ARENA_MAX
	struct rlimit limit;
	if (getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY) {
		mallopt(M_ARENA_MAX, 1);
	}
#endif
}
*/
import "C"
