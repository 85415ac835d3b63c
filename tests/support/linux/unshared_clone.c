// QProcess starts a child that shares its parent's memory. ThreadSanitizer takes every clone() for a fork,
// and then fails on its own state. So this takes the place of clone() in the tests, and makes it a fork.
#include <linux/sched.h>

typedef int (*Start)(void*);

int __interceptor_clone(Start start, void* stack, int flags, void* argument, int* parent, void* tls,
                        int* child);

int clone(Start start, void* stack, int flags, void* argument, int* parent, void* tls, int* child) {
    return __interceptor_clone(start, stack, flags & ~(CLONE_VM | CLONE_VFORK), argument, parent, tls, child);
}
