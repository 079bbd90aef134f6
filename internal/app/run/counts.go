package run

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"github.com/lifegl/lifegl/internal/app/sim"
	"github.com/lifegl/lifegl/internal/base/figures"
	"github.com/lifegl/lifegl/internal/device/view"
	"github.com/lifegl/lifegl/rule"
)

// CountsPath is the file beside a checkpoint that holds the counts so far.
func CountsPath(path string) string { return path + ".counts" }

// mostUnwritten is how many bytes of counts wait in memory while they cannot be written.
const mostUnwritten = 256 << 20

var (
	errCountsLost    = errors.New("more than 256 MiB of counts could not be written, so it stays as it is")
	errCountsDamaged = errors.New("is missing or damaged")
)

// appender is a file that is open for appending.
type appender interface {
	io.WriteCloser
	Sync() error
}

// countsFile keeps a run's counts for its checkpoint. Rows that a full disk refuses are written
// once there is room.
type countsFile struct {
	file      appender
	size      int64 // in bytes, with the unwritten rows
	unwritten []byte
	lost      bool // whether rows were dropped, so that the checkpoint can no longer be replaced
}

// openCounts adds the counts in the first size bytes of a file to the log. It drops the rest, which
// came after the checkpoint and will be made again.
func openCounts(path string, size int64, log *Log) (*countsFile, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return nil, err
	}
	err = replayCounts(file, size, log)
	if err == nil {
		err = os.Truncate(path, size)
	}
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return &countsFile{file: file, size: size}, nil
}

func replayCounts(in io.Reader, size int64, log *Log) error {
	var read int64
	lines := bufio.NewScanner(io.LimitReader(in, size))
	for lines.Scan() {
		count, err := parseCount(lines.Text(), log.Series.Rule)
		if err != nil {
			return errCountsDamaged
		}
		if err := log.add(count); err != nil {
			return err
		}
		read += int64(len(lines.Text())) + 1
	}
	if read != size {
		return errCountsDamaged
	}
	return nil
}

// fewestColumns is how many counts a row has at least, after its generation. Under two states the second is 0.
const fewestColumns = 2

func appendCount(rows []byte, count sim.Count) []byte {
	rows = strconv.AppendInt(rows, count.Generation, 10)
	for column := range max(len(count.States), fewestColumns) {
		rows = fmt.Appendf(rows, ",%s", count.InState(column+1))
	}
	return append(rows, '\n')
}

func parseCount(row string, r rule.Rule) (sim.Count, error) {
	fields := strings.Split(row, ",")
	groups := view.GroupsOf(r).Len
	if r.Family() == rule.History && len(fields)-1 == fewestColumns {
		groups = 1 // the row is from a checkpoint without marks
	}
	generation, err := strconv.ParseInt(fields[0], 10, 64)
	if err != nil || len(fields)-1 != max(groups, fewestColumns) {
		return sim.Count{}, errCountsDamaged
	}
	states := make([]figures.Tally, len(fields)-1)
	for i, field := range fields[1:] {
		if err := states[i].UnmarshalJSON([]byte(field)); err != nil {
			return sim.Count{}, err
		}
	}
	return sim.NewCount(r, generation, states[:groups]), nil
}

// add writes rows if it can. An error waits for sync to report it.
func (f *countsFile) add(counts []sim.Count) {
	if f.lost {
		return
	}
	before := len(f.unwritten)
	for _, count := range counts {
		f.unwritten = appendCount(f.unwritten, count)
	}
	f.size += int64(len(f.unwritten) - before)
	if err := f.write(); err != nil && len(f.unwritten) > mostUnwritten {
		f.lost = true
		f.unwritten = nil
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
