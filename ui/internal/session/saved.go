package session

import "time"

// Revision stands for the edits that are not undone. Equal revisions have the same edits.
type Revision struct{ last *edit }

// Revision returns the current revision. Going back in time leaves it as it is.
func (s *Session) Revision() Revision { return Revision{s.editBefore(s.end)} }

// EditsAhead reports whether stepping would replay edits that the world does not show yet.
func (s *Session) EditsAhead() bool { return s.now.edits < s.end.edits }

// savePoint is the history at the last save. The zero value matches no history.
type savePoint struct {
	written Revision // the edits that the file has
	whole   Revision // the same, with any edits that lay ahead
	edits   int      // how many edits the file has
}

// Dirty reports whether there are edits that were not saved, here or ahead.
func (s *Session) Dirty() bool {
	switch {
	case s.Label().Rewrites > 0:
		return true
	case s.isBlank():
		return false
	case s.Revision() == s.saved.whole:
		return s.now.edits > s.saved.edits
	}
	return s.Revision() != s.saved.written
}

// isBlank reports whether the world is empty and untitled, and has been since its last edit.
func (s *Session) isBlank() bool {
	last := s.lastEdit()
	staysEmpty := s.now.tick == last.tickAfter() || !s.World.Rule().FillsEmptySpace()
	return last.blank && last.label.Name == "" && !s.EditsAhead() && staysEmpty
}

// isSurelyEmpty does not wait for a large world to be counted.
func (s *Session) isSurelyEmpty() bool {
	return s.World.MeasureFor(time.Millisecond) && s.isEmpty()
}

// isEmpty also looks for History's marks, which are not in the population.
func (s *Session) isEmpty() bool { return s.World.Population() == 0 && s.World.Bounds().Empty() }

// MarkSaved notes that the world as it stands is in a file.
func (s *Session) MarkSaved() {
	s.Label().Rewrites = 0
	s.saved = savePoint{written: Revision{s.lastEdit()}, whole: s.Revision(), edits: s.now.edits}
}

// MarkUnsaved notes that no moment of the history is in a file.
func (s *Session) MarkUnsaved() { s.saved = savePoint{} }

// Run stands for the part of the history between two fresh starts.
type Run struct{ start *edit }

// Run returns the present one.
func (s *Session) Run() Run {
	first, _ := s.run()
	return Run{s.editBefore(first)}
}
