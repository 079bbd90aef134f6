package session

// LeaveGPU starts a seek on the CPU engine, from the last checkpoint in host memory to where
// the session was, after the GPU has lost all that it held. If it fails, the world has an error.
func (s *Session) LeaveGPU() error {
	for i := len(s.kept) - 1; i >= 0; i-- {
		if snapshot := s.kept[i].snapshot; snapshot != nil && snapshot.OnGPU() {
			s.forget(i, i+1)
		}
	}
	if s.World.Err() == nil {
		return nil // it was on the CPU
	}
	s.Version++
	to := s.aim()
	nearest := s.kept[s.latest(to)]
	if err := nearest.restore(s.World); err != nil {
		return err
	}
	s.now, s.owed = nearest.at, 0
	return s.seek(to)
}
