package patterns

import (
	"bufio"
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"io"

	"github.com/lifegl/lifegl/internal/memory"
)

func (r *reader) decodeGzip(in io.Reader) error {
	unzipped, err := gzip.NewReader(in)
	if err != nil {
		return gzipError(err)
	}
	unpacked := &unpacker{from: unzipped, budget: r.options.MaxMemory}
	if err := r.decodePlain(bufio.NewReaderSize(unpacked, bufferSize)); err != nil {
		return cmp.Or(unpacked.err, err)
	}
	// The checksum comes last, after the mark at which a parser may stop.
	_, err = io.Copy(io.Discard, unpacked)
	return err
}

// unpacker holds gzip data to the budget, and names its faults.
type unpacker struct {
	from         io.Reader
	read, budget int64
	err          error
}

func (u *unpacker) Read(into []byte) (n int, err error) {
	if u.err != nil {
		return 0, u.err
	}
	n, err = u.from.Read(into)
	if u.read += int64(n); u.read > u.budget {
		u.err = fmt.Errorf("the gzip data unpacks to more than the memory budget of %s; raise it with --max-memory", memory.Format(float64(u.budget)))
	} else if err != nil && err != io.EOF {
		u.err = gzipError(err)
	}
	return n, cmp.Or(u.err, err)
}

func gzipError(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return errors.New("the gzip data is truncated")
	}
	return fmt.Errorf("the gzip data is damaged: %w", err)
}
