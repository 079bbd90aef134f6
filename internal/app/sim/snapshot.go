package sim

import (
	"errors"

	"github.com/lifegl/lifegl/patterns"
)

// Snapshot is a copy of a world at one moment, in whatever form its engine keeps one.
type Snapshot struct {
	held   Universe
	onTree bool
	owner  *Engine // of the GPU that holds it, or nil in host memory
	bytes  int64
}

// snapshotRoom is the GPU memory for snapshots. A world's default budget leaves a little more than this free.
func (e *Engine) snapshotRoom() int64 {
	if e.roomForSnapshots == 0 {
		e.roomForSnapshots = e.gpu.DefaultMemory() / 4
	}
	return e.roomForSnapshots
}

// CardRoom is how many bytes of snapshots can stay on a graphics card: 0 if there is none.
func (e *Engine) CardRoom() int64 {
	if e.gpu == nil || e.whyNoGPU != nil || e.gpu.Software() {
		return 0
	}
	return e.snapshotRoom()
}

// Snapshot copies the world. The copy stays on the world's GPU if it fits there. Otherwise it goes to host
// memory, unless its SnapshotCost is above mostHostBytes.
func (w *Simulation) Snapshot(mostHostBytes int64) (*Snapshot, error) {
	if e := w.engine; w.location == onGPU && e.snapshotBytes < e.snapshotRoom() {
		if held, bytes, err := w.snapshot(e.gpu); err == nil {
			e.snapshotBytes += bytes
			return &Snapshot{held: held, owner: e, bytes: bytes}, nil
		}
	}
	if w.SnapshotCost() > mostHostBytes {
		return nil, errors.New("there is no room for a copy of the world")
	}
	return w.SnapshotOnHost()
}

// SnapshotIfRoom returns nil unless a copy fits in half the budget.
func (w *Simulation) SnapshotIfRoom() *Snapshot {
	bytes := w.SnapshotCost()
	if bytes > w.Budget()/2 {
		return nil
	}
	s, _ := w.Snapshot(bytes) // its only errors are about room
	return s
}

// SnapshotOnHost makes a copy that outlasts a reset of the GPU.
func (w *Simulation) SnapshotOnHost() (*Snapshot, error) {
	held, bytes, err := w.snapshot(w.engine.cpu)
	if err != nil {
		return nil, err
	}
	return &Snapshot{held: held, onTree: w.location == onTree, bytes: bytes}, nil
}

// Detach returns a copy of the cells, which any one goroutine may read and then release.
func (w *Simulation) Detach() (cells *patterns.Stream, release func(), err error) {
	if w.location == onTree { // a snapshot would share nodes with the world, but a tree's stream is a copy
		return w.Universe.Stream(), func() {}, nil
	}
	s, err := w.SnapshotOnHost()
	if err != nil {
		return nil, nil, err
	}
	return s.held.Stream(), s.Close, nil
}

// OnGPU reports whether the snapshot would be lost with the GPU.
func (s *Snapshot) OnGPU() bool { return s.owner != nil }

// Bytes is the snapshot's storage.
func (s *Snapshot) Bytes() int64 { return s.bytes }

// Close frees the snapshot.
func (s *Snapshot) Close() {
	s.held.Close()
	if s.owner != nil {
		s.owner.snapshotBytes -= s.bytes
	}
}

// Restore replaces everything with a copy of the snapshot. If it fails, the world stays as it was.
func (w *Simulation) Restore(s *Snapshot) error {
	w.dropChoiceUnlessItRuns(s.held.Rule(), s.held.Colored())
	at := onCPU
	switch {
	case w.Choice() != Auto:
		at = locationOf(w.Choice())
	case s.onTree:
		at = onTree
	case w.location == onGPU && w.engine.whyNoGPU == nil:
		at = onGPU
	}
	restored, err := w.copyTo(at, s.held)
	if err != nil {
		return err
	}
	if (at == onTree) != (w.location == onTree) {
		w.treeChoice = treeChoice{announced: true}
	}
	w.replace(restored, at)
	return nil
}
