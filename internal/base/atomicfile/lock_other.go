//go:build !unix

package atomicfile

import "os"

// Windows removes no file that is open, which serves as the lock.

func lock(*os.File) (unlock func(), err error) { return func() {}, nil }

func removeIfAbandoned(name string) { _ = os.Remove(name) }
