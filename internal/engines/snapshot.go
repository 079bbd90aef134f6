package engines

import (
	"errors"

	"github.com/lifegl/lifegl/engine"
)

// Snapshot is a copy of a world at one moment.
type Snapshot struct {
	held  *engine.World
	owner *Engine // nil unless it takes some of the GPU's room
	bytes int64
}

// snapshotRoom is the GPU memory for snapshots: most of what a world's default budget leaves.
func (e *Engine) snapshotRoom() int64 {
	if e.room == 0 {
		e.room = e.gpu.DefaultMemory() / 4
	}
	return e.room
}

// CardRoom is how many bytes of snapshots can stay on a graphics card: 0 if there is none.
func (e *Engine) CardRoom() int64 {
	if e.gpu == nil || e.passedOver != nil || e.gpu.Software() {
		return 0
	}
	return e.snapshotRoom()
}

// Snapshot copies the world. The copy stays on the world's device if it fits there, and
// otherwise goes to host memory, unless it is larger than mostToHost.
func (w *World) Snapshot(mostToHost int64) (s *Snapshot, err error) {
	e := w.engine
	s = &Snapshot{bytes: w.Usage().Bytes}
	tight := engine.Options{MaxMemory: s.bytes}
	if w.place == onGPU && e.snapshotBytes < e.snapshotRoom() {
		if s.held, err = w.Clone(e.gpu, tight); err == nil {
			s.owner, e.snapshotBytes = e, e.snapshotBytes+s.bytes
			return s, nil
		}
	}
	if s.bytes > mostToHost {
		return nil, errors.Join(errors.New("there is no room for a copy of the world"), err)
	}
	if s.held, err = w.Clone(e.cpu, tight); err != nil {
		return nil, err
	}
	return s, nil
}

// Bytes is the snapshot's storage.
func (s *Snapshot) Bytes() int64 { return s.bytes }

// Close frees the snapshot.
func (s *Snapshot) Close() {
	if s.held.Close(); s.owner != nil {
		s.owner.snapshotBytes -= s.bytes
	}
}

// Restore replaces everything with a copy of the snapshot. If it fails, the world stays as it was.
func (w *World) Restore(s *Snapshot) error {
	restored, err := s.held.Clone(w.engine.device(w.place), w.options)
	if err == nil {
		w.replace(restored)
	}
	return err
}
