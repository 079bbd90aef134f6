//go:build cgo

package gpu

/*
#include <stdint.h>
static __thread char mark;
static uintptr_t thisThread(void) { return (uintptr_t)&mark; }
*/
import "C"

import (
	"errors"
	"sync"
)

func thisThread() uintptr { return uintptr(C.thisThread()) }

// binding ties a context to the thread that its goroutine is locked to. A thread has one
// current context, so every way into the package goes through enter.
type binding struct {
	makeCurrent, release func()
	thread               uintptr
	closed               bool
}

// current has each thread's current context.
var current = struct {
	sync.Mutex
	on map[uintptr]*binding
}{on: map[uintptr]*binding{}}

var (
	errOtherGoroutine = errors.New("a GPU device and its worlds may be used only on the goroutine that opened the device")
	errClosed         = errors.New("the GPU device has been closed")
)

// vacateThread releases this thread's context, which EGL and GLX each ask of the other.
func vacateThread() {
	current.Lock()
	defer current.Unlock()
	vacate(thisThread())
}

func vacate(thread uintptr) {
	if b := current.on[thread]; b != nil {
		b.release()
		delete(current.on, thread)
	}
}

// bind takes on the context that has just been made current on this thread.
func bind(makeCurrent, release func()) *binding {
	current.Lock()
	defer current.Unlock()
	b := &binding{makeCurrent: makeCurrent, release: release, thread: thisThread()}
	current.on[b.thread] = b
	return b
}

// enter makes the context current, or says why it cannot be.
func (b *binding) enter() error {
	current.Lock()
	defer current.Unlock()
	switch {
	case b.closed:
		return errClosed
	case b.thread != thisThread():
		return errOtherGoroutine
	case current.on[b.thread] != b:
		vacate(b.thread)
		b.makeCurrent()
		current.on[b.thread] = b
	}
	return nil
}

// close releases the context for good, and reports whether this call did.
func (b *binding) close() bool {
	if b.enter() != nil {
		return false
	}
	current.Lock()
	defer current.Unlock()
	vacate(b.thread)
	b.closed = true
	return true
}
