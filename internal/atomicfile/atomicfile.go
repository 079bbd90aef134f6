// Package atomicfile writes files so that a failure leaves the old content.
package atomicfile

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
)

// File is a buffered temporary file that Commit renames into place.
type File struct {
	*bufio.Writer
	file   *os.File
	path   string // as the caller gave it, for messages
	target string // empty for a device or a pipe, which cannot be replaced
}

// Create starts a file. The caller must call Discard, even after Commit.
func Create(path string) (*File, error) {
	f := &File{path: path, target: path}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		f.target = resolved
	}
	old, err := os.Stat(path)
	if err == nil && !old.Mode().IsRegular() {
		f.target = ""
		f.file, err = os.OpenFile(path, os.O_WRONLY, 0)
	} else {
		temporary := filepath.Join(filepath.Dir(f.target), fmt.Sprintf(".lifegl-%016x.tmp", rand.Uint64()))
		f.file, err = os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if err == nil && old != nil {
			_ = f.file.Chmod(old.Mode().Perm()) // some file systems have no modes
		}
	}
	if err != nil {
		return nil, f.explain(err)
	}
	f.Writer = bufio.NewWriterSize(f.file, 1<<16)
	return f, nil
}

// Commit makes the content durable and gives it its name.
func (f *File) Commit() error {
	if f.target == "" {
		return f.explain(cmp.Or(f.Flush(), f.file.Close()))
	}
	if err := cmp.Or(f.Flush(), f.file.Sync(), f.file.Close()); err != nil {
		return f.explain(err)
	}
	return f.explain(os.Rename(f.file.Name(), f.target))
}

// Discard removes whatever was not committed.
func (f *File) Discard() {
	_ = f.file.Close() // both fail after Commit
	if f.target != "" {
		_ = os.Remove(f.file.Name())
	}
}

// explain names the file that the user asked for, and not the temporary one.
func (f *File) explain(err error) error {
	if err == nil {
		return nil
	}
	if inner := (*fs.PathError)(nil); errors.As(err, &inner) {
		err = inner.Err
	}
	return fmt.Errorf("cannot write %s: %w", f.path, err)
}

// Write replaces the file at path with what write produces.
func Write(path string, write func(io.Writer) error) error {
	f, err := Create(path)
	if err != nil {
		return err
	}
	defer f.Discard()
	if err := write(f); err != nil {
		return f.explain(err)
	}
	return f.Commit()
}

// Check reports whether path could be written, so that long work can fail first.
func Check(path string) error {
	if old, err := os.Stat(path); err == nil && !old.Mode().IsRegular() && !old.IsDir() {
		return nil // opening a pipe would wake its reader
	}
	f, err := Create(path)
	if err == nil {
		f.Discard()
	}
	return err
}
