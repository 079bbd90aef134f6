/* Preloaded, this makes the first wait for the GPU time out in a reset. The driver tells of that REPORTS
 * times, and sets no error. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

#define GL_TIMEOUT_EXPIRED 0x911B
#define GL_UNKNOWN_CONTEXT_RESET 0x8255

static int hasBeenReset, asked;

static unsigned timeOut(void) {
    hasBeenReset = 1;
    return GL_TIMEOUT_EXPIRED;
}

static unsigned resetStatus(void) {
    if (!hasBeenReset) {
        return 0;
    }
    asked++;
    if (asked <= REPORTS) {
        return GL_UNKNOWN_CONTEXT_RESET;
    }
    fputs("the reset is over\n", stderr);
    return 0;
}

void *eglGetProcAddress(const char *name) {
    if (strcmp(name, "glClientWaitSync") == 0) {
        return timeOut;
    }
    if (strcmp(name, "glGetGraphicsResetStatusARB") == 0) {
        return resetStatus;
    }
    void *(*driver)(const char *) = dlsym(RTLD_NEXT, "eglGetProcAddress");
    return driver(name);
}
