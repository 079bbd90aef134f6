package patterns

import (
	"bufio"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/lifegl/lifegl/rule"
)

// notes is what a file's # and ! lines have said, beyond the pattern's own fields.
type notes struct {
	lifeHeader   bool   // #Life 1.05 or 1.06
	block        *Point // the last #P line
	list         *Point // the origin of one of Xlife's lists, after #A or #R
	commentBytes int
	extras       extras
}

// mostCommentBytes bounds the memory that comments take.
const mostCommentBytes = 4 << 20

var coordinatePair = regexp.MustCompile(`^([-+]?\d+)[\s,]+([-+]?\d+)$`)

// readNote takes in a line that starts with # or !. The formats agree closely
// enough on these to share one reading.
func (r *reader) readNote() error {
	line := string(r.text)
	if line[0] == '!' {
		r.readPlaintextNote(line[1:])
		return nil
	}
	if fields, ok := cutPrefixFold(string(plain(r.start())), "#CXRLE"); ok {
		return r.readExtendedRLE(fields)
	}
	if version, ok := cutPrefixFold(string(plain(r.start())), "#Life"); ok && (version == "" || version[0] == '1') {
		r.notes.lifeHeader = true
		return nil
	}
	var value string
	key := line[1:]
	if isRunTogether(key) {
		key, value = key[:1], key[1:]
	} else {
		key, value = cutAtSpace(key)
	}
	if extra, ok := cutExtra(value); ok {
		return r.readExtra(extra)
	}
	return r.readKeyedNote(strings.ToUpper(key), value, line)
}

var runTogether = regexp.MustCompile(`^(?:[PpRr][-+]?\d+[\s,]+[-+]?\d+$|[Gg]\d+$|[Rr](?:[BbSs]?\d[-a-z\d]*/|[BbSs]?/[BbSs]?\d))`)

// isRunTogether reports whether a note lacks the space after its key, as in #P10 10 or #r23/36.
func isRunTogether(note string) bool {
	if len(note) < 2 || note[1] == ' ' || len(note) > 256 {
		return false
	}
	if runTogether.MatchString(note) {
		return true
	}
	if note[0]|0x20 != 'r' || unicode.IsSpace([]rune(note)[1]) {
		return false
	}
	_, err := rule.Parse(note[1:])
	return err == nil
}

func (r *reader) readKeyedNote(key, value, line string) (err error) {
	trimmed := strings.TrimSpace(value)
	if key == "R" || key == "P" || key == "G" {
		trimmed = string(plain([]byte(trimmed)))
	}
	switch {
	case key == "N" && r.Name == "":
		r.Name = trimmed
	case key == "O" && r.Author == "":
		r.Author = trimmed
	case key == "R" && coordinatePair.MatchString(trimmed):
		origin, _ := parsePoint(trimmed) // in other formats it means nothing, as in Golly
		r.notes.list = &origin
	case (key == "R" || key == "A") && trimmed == "":
		r.notes.list = new(Point)
	case key == "R" || key == "RULE":
		r.setRule(trimmed)
	case key == "P":
		r.notes.block = new(Point)
		if coordinatePair.MatchString(trimmed) || (r.notes.lifeHeader && trimmed != "") {
			*r.notes.block, err = parsePoint(trimmed)
		}
	case key == "G" && r.Format == "macrocell":
		r.Generation, err = parseGeneration(trimmed)
	case len(key) <= 1:
		r.addComment(value)
	case key[0] == 'C' || key[0] == 'D':
		r.addComment(line[2:])
	default:
		r.addComment(line[1:])
	}
	return err
}

var commentMark = regexp.MustCompile(`^#[CcDd](?:\s|$)`)

func withoutCommentMark(line string) string { return line[len(commentMark.FindString(line)):] }

// commentCost counts the 16 bytes that even an empty string takes.
func commentCost(text string) int { return len(text) + 16 }

func (r *reader) addComment(text string) {
	before := r.notes.commentBytes
	r.notes.commentBytes += commentCost(text)
	if r.notes.commentBytes <= mostCommentBytes {
		r.Comments = append(r.Comments, text)
	} else if before <= mostCommentBytes {
		r.warn("comments after the first 4 MiB are dropped")
	}
}

func parsePoint(text string) (Point, error) {
	m := coordinatePair.FindStringSubmatch(text)
	if m == nil {
		return Point{}, fmt.Errorf("%q is not a pair of coordinates", excerpt(text))
	}
	x, errX := strconv.ParseInt(m[1], 10, 64)
	y, errY := strconv.ParseInt(m[2], 10, 64)
	if errX != nil || errY != nil || !Extent(rule.World{}).Contains(x, y) {
		return Point{}, errCoordinateRange
	}
	return Point{x, y}, nil
}

func parseGeneration(text string) (int64, error) {
	generation, err := strconv.ParseUint(strings.ReplaceAll(text, ",", ""), 10, 63)
	if err != nil {
		return 0, fmt.Errorf("generation %q is not a number from 0 to 2^63-1", excerpt(text))
	}
	return int64(generation), nil
}

// These keep a line within what other programs read as one.
const (
	longestName    = 4096
	longestComment = 8192
)

// upTo cuts a text at so many bytes, between two characters.
func upTo(text string, longest int) string {
	end := min(len(text), longest)
	for end < len(text) && end > longest-utf8.UTFMax && !utf8.RuneStart(text[end]) {
		end--
	}
	return text[:end]
}

// oneLine replaces line ends and other control codes, which would make a file look binary.
func oneLine(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\t' {
			return ' '
		}
		return r
	}, strings.ReplaceAll(text, "\r\n", " "))
}

// writeNotes writes the name, the author and the comments after the given prefixes. A comment may be
// a row of a table or a script, so it is not wrapped.
func writeNotes(out *bufio.Writer, p *source, name, author, comment string) {
	if p.Name != "" {
		writeNote(out, name, upTo(oneLine(p.Name), longestName))
	}
	if p.Author != "" {
		writeNote(out, author, upTo(oneLine(p.Author), longestName))
	}
	for _, text := range p.Comments {
		text = oneLine(text)
		for len(text) > longestComment {
			head := upTo(text, longestComment)
			if space := strings.LastIndexByte(head, ' '); space > 0 {
				head = head[:space]
			}
			writeNote(out, comment, head)
			text = strings.TrimPrefix(text[len(head):], " ")
		}
		writeNote(out, comment, text)
	}
}

// writeNote quotes a text that would otherwise read back as a colour or seed line.
func writeNote(out *bufio.Writer, prefix, text string) {
	if _, ok := cutExtra(text); ok {
		text = `"` + text + `"`
	}
	writeLine(out, prefix+text)
}

// writeLine leaves errors to Flush, where a bufio.Writer repeats them.
func writeLine(out *bufio.Writer, line string) {
	_, _ = out.WriteString(strings.TrimRight(line, " "))
	_ = out.WriteByte('\n')
}
