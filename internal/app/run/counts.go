package run

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/lifegl/lifegl/internal/app/sim"
)

// CountsPath is the file beside a checkpoint that holds the counts so far.
func CountsPath(path string) string { return path + ".counts" }

// mostUnwritten is how many bytes of counts wait in memory while they cannot be written.
const mostUnwritten = 256 << 20

var (
	errCountsLost    = errors.New("more than 256 MiB of counts could not be written, so it stays as it is")
	errCountsDamaged = errors.New("is missing or damaged")
)

// appender is the end of a file.
type appender interface {
	io.WriteCloser
	Sync() error
}

// countsFile keeps a run's counts for its checkpoint. Rows that a full disk refuses are written
// once there is room.
type countsFile struct {
	file      appender
	size      int64 // with the unwritten rows
	unwritten []byte
	lost      bool
}

// openCounts replays the first bytes of a file, and drops the rest, which will be made again.
func openCounts(path string, size int64, replay func(sim.Count) error) (*countsFile, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return nil, err
	}
	err = replayCounts(file, size, replay)
	if err == nil {
		err = os.Truncate(path, size)
	}
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return &countsFile{file: file, size: size}, nil
}

func replayCounts(in io.Reader, size int64, replay func(sim.Count) error) error {
	var read int64
	lines := bufio.NewScanner(io.LimitReader(in, size))
	for lines.Scan() {
		var count sim.Count
		_, err := fmt.Sscanf(lines.Text(), "%d,%d,%d", &count.Generation, &count.Blue.Uint128, &count.Red.Uint128)
		if err != nil {
			return errCountsDamaged
		}
		if err := replay(count); err != nil {
			return err
		}
		read += int64(len(lines.Text())) + 1
	}
	if read != size {
		return errCountsDamaged
	}
	return nil
}

// add leaves it to sync to report an error.
func (f *countsFile) add(counts []sim.Count) {
	if f.lost {
		return
	}
	before := len(f.unwritten)
	for _, count := range counts {
		f.unwritten = fmt.Appendf(f.unwritten, "%d,%s,%s\n", count.Generation, count.Blue, count.Red)
	}
	f.size += int64(len(f.unwritten) - before)
	if f.write() != nil && len(f.unwritten) > mostUnwritten {
		f.lost, f.unwritten = true, nil
	}
}

func (f *countsFile) write() error {
	n, err := f.file.Write(f.unwritten)
	f.unwritten = f.unwritten[n:]
	return err
}

// sync makes all the rows so far durable.
func (f *countsFile) sync() error {
	if f.lost {
		return errCountsLost
	}
	if err := f.write(); err != nil {
		return err
	}
	return f.file.Sync()
}
