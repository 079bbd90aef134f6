package session

import "time"

// Revision stands for the edits that are not undone. Equal revisions have the same edits.
type Revision struct{ last *edit }

// Revision returns the current one. Going back leaves it as it is.
func (s *Session) Revision() Revision { return Revision{s.editBefore(s.end)} }

// EditsAhead reports whether stepping would replay edits that the world does not show yet.
func (s *Session) EditsAhead() bool { return s.now.edits < s.end.edits }

// savePoint is the history at the last save. The two revisions differ if edits lay ahead.
type savePoint struct {
	written, whole Revision
	edits          int // how many were written
}

// Dirty reports whether there are edits that were not saved, here or ahead.
func (s *Session) Dirty() bool {
	if s.Label().Rewrites > 0 {
		return true
	}
	if s.isBlank() {
		return false
	}
	if s.Revision() == s.saved.whole {
		return s.now.edits > s.saved.edits
	}
	return s.Revision() != s.saved.written
}

// isBlank reports whether the world is empty and untitled, and has been since its last edit.
func (s *Session) isBlank() bool {
	last := s.lastEdit()
	if last == nil || !last.blank || last.label.Name != "" || s.EditsAhead() {
		return false
	}
	return s.now.tick == last.tickAfter() || !s.World.Rule().FillsEmptySpace()
}

// isSurelyEmpty does not wait for a large world to be counted.
func (s *Session) isSurelyEmpty() bool {
	return s.World.MeasureFor(time.Millisecond) && s.World.Population() == 0
}

// MarkSaved notes that the world as it stands is in a file.
func (s *Session) MarkSaved() {
	s.Label().Rewrites = 0
	s.saved = savePoint{written: Revision{s.lastEdit()}, whole: s.Revision(), edits: s.now.edits}
}

// MarkUnsaved notes that no moment of the history is in a file.
func (s *Session) MarkUnsaved() {
	never := Revision{new(edit)}
	s.saved = savePoint{written: never, whole: never}
}
