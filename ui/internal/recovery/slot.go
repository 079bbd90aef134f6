package recovery

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

const worldName = "world.rle"

// slot is a folder with one window's file. Its lock ends with the process, however that ends.
type slot struct {
	folder string
	lock   *flock.Flock
}

func newSlot(root string) (*slot, error) {
	if err := os.MkdirAll(root, 0o700); err != nil {
		return nil, err
	}
	folder, err := os.MkdirTemp(root, "")
	if err != nil {
		return nil, err
	}
	s := slotIn(folder)
	if err := s.lock.Lock(); err != nil {
		return nil, errors.Join(err, os.RemoveAll(folder))
	}
	return s, nil
}

func slotIn(folder string) *slot { return &slot{folder, flock.New(filepath.Join(folder, "lock"))} }

func (s *slot) path() string { return filepath.Join(s.folder, worldName) }

// remove deletes the file while nobody else can claim it. Windows keeps a lock that is open.
func (s *slot) remove() error {
	err := os.Remove(s.path())
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	return errors.Join(err, s.lock.Unlock(), os.RemoveAll(s.folder))
}
