package patterns_test

import (
	"bytes"
	"html"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"

	kit "github.com/lifegl/lifegl/internal/testkit"
	"github.com/lifegl/lifegl/patterns"
)

const (
	gliderCells = "1,0 2,1 0,2 1,2 2,2"
	gliderRLE   = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"
	blinkerRLE  = "#N Blinker\nx = 3, y = 1, rule = B36/S23\n3o!\n"
)

// reads checks the rule, and the cells relative to their bounds.
func reads(t *testing.T, text, want string) {
	t.Helper()
	file, err := read(text, patterns.ReadOptions{})
	if err != nil {
		t.Errorf("%q: %v", text, err)
		return
	}
	got := file.Rule.String() + " " + listCells(kit.AtOrigin(file.Cells))
	if got != want || file.Choices != nil {
		t.Errorf("%q: got %s and the choices %q, want %s alone", text, got, file.Choices, want)
	}
}

func TestPostedFiles(t *testing.T) {
	for _, row := range expectedRows(t, "posted") {
		path := filepath.Join("testdata", "posted", row[0])
		data, err := os.ReadFile(path)
		kit.Must(t, err)
		reads(t, string(data), row[1]+" "+row[2])
		piped, err := patterns.Read(iotest.OneByteReader(bytes.NewReader(data)), row[0], patterns.ReadOptions{})
		kit.Must(t, err)
		kit.SameCells(t, piped.Cells, kit.Load(t, path).Cells)
	}
}

func eachLine(before, after string) func(string) string {
	return func(text string) string {
		return before + strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", after+"\n"+before) + after + "\n"
	}
}

func between(before, after string) func(string) string {
	return func(text string) string { return before + strings.TrimSuffix(text, "\n") + after }
}

// postings are what becomes of a file on its way through mail, forums, chats and programs.
var postings = map[string]func(string) string{
	"prose": between("Hello all,\n\nWOW! I found this at x = 3, y = 4 today:\n\n",
		"\n\nIt costs $5... Enjoy!\n-- \nAnn\n"),
	"close prose": between("Here it is\n", "\nand that was all\n"),
	"mail quote": func(s string) string {
		return "On Monday, Ann wrote:\n" + eachLine("> > ", "")(s) + ">\nThanks\n"
	},
	"mail headers": between("From: ann@example.org\nContent-Type: text/plain; charset=utf-8\n\n", "\n"),
	"boxed":        eachLine("| ", " |"),
	"comment":      eachLine("// ", ""),
	"chat log":     eachLine("[12:01] <ann> ", ""),
	"fence":        between("# My find\n\nSee:\n```text\n", "\n```\nNice, no?\n"),
	"tight fence":  between("```", "```"),
	"tildes":       between("~~~\n", "\n~~~\n"),
	"ticks":        eachLine("`", "`"),
	"bbcode":       between("[quote=\"Ann\"]Look: [code]", "[/code][/quote]"),
	"select all":   between("Re: ships\nCODE: SELECT ALL", "\nTop\n"),
	"pre": func(s string) string {
		return "<html><body><h1>A ship</h1><pre><code>" + html.EscapeString(s) + "</code></pre></body></html>"
	},
	"breaks": func(s string) string {
		return "<p>See<br>" + strings.NewReplacer("\n", "<br />\n", " ", "&nbsp;", "$", "&#36;").Replace(s) + "</p>"
	},
	"divs": func(s string) string {
		return strings.ReplaceAll(eachLine("<div><span class=\"l\">", "</span></div>")(s), "\n", "")
	},
	"json":           func(s string) string { return `{"pattern": ` + strconv.Quote(s) + "}" },
	"python":         between("ship = \"\"\"\n", "\n\"\"\"\nshow(ship)\n"),
	"joined strings": eachLine("\t\"", "\\n\" +"),
	"no-break":       strings.NewReplacer(" ", "\u00a0", "\n", "\u200b\n\u200e").Replace,
	"terminal":       between("$ cat ship\n", "\n$ \n"),
}

func TestEveryFormatSurvivesEveryPosting(t *testing.T) {
	for text, rule := range map[string]string{
		gliderRLE: "B3/S23", "bo$2bo$3o!\n": "B3/S23", "bo$2bo$\n3o!\n": "B3/S23", "xq4_153/b36s23\n": "B36/S23",
		"#N Glider\n#C A \"ship\".\n#r 23/36\nx = 3, y = 3\nbo$2bo\n$3o!\n":  "B36/S23",
		"x = 3, y = 3, rule = B2-a/S12:K8*,8\nbo$2bo$3o!\n":                  "B2-a/S12:K8*,8",
		"x = 3, y = 3, rule = 345/2/4\n.A$2.B$3C!\n":                         "345/2/4",
		"!Name: Glider\n.O\n..O\nOOO\n":                                      "B3/S23",
		".#.\n..#\n###\n":                                                    "B3/S23",
		"#Life 1.05\n#R 23/36\n#P -1 -1\n.*\n..*\n#P -1 1\n***\n":            "B36/S23",
		"#Life 1.06\n0 -1\n1 0\n-1 1\n0 1\n1 1\n":                            "B3/S23",
		"[M2] (golly 3.3)\n#R B36/S23\n.*$..*$***$\n4 0 0 0 1\n":             "B36/S23",
		"#MCell 4.20\n#GAME Life\n#RULE 23/36\n#D Glider\n#L .A$..A$\n#L 3A": "B36/S23",
	} {
		want := rule + " " + gliderCells
		if strings.HasPrefix(text, "xq") {
			want = rule + " " + listCells(kit.AtOrigin(kit.Parse(t, text).Cells))
		}
		for name, post := range postings {
			t.Run(name, func(t *testing.T) { reads(t, post(text), want) })
		}
	}
}

func TestRLEAsPosted(t *testing.T) {
	const header, body = "x = 3, y = 3, rule = B36/S23", "bo$2bo$3o!"
	for _, text := range []string{
		"Try " + header + " " + body + " and see",
		"x = 3, y = 3, rule = B36 / S23 bo$ 2bo$ 3o!",
		header + " bo\n$2bo$3o!",
		header + " " + header + " " + body,
		"#N Glider #C A ship. #r 23/36 x = 3, y = 3 " + body,
		"Here: #N Glider #r 23/36 x = 3, y = 3 " + body,
		"#r 23/36\n#C A comment that the mail\nhas folded, about xq4_153.\nx = 3, y = 3\n" + body,
		"#rHighLife\nx = 3, y = 3\n" + body,
		"#C Not x = 1, y = 1, rule = B3/S23 o!\n" + header + "\n" + body,
		"####\n#..#\n####\n" + header + "\n" + body,
		"x = 3, y = 3, rule =\nB36/S23\n" + body,
		"x = 3, y = 3,\nrule = B36/S23\n" + body,
		"x = 3, y = 3, rule = “B36/S23”\n" + body,
		"ｘ = ３, y = 3, rule = B36/S23\nbo＄2b\u00ado$3o！",
		"x =3D 3, y =3D 3, rule =3D B36/S23=20\nbo$2b=\no$3o!",
		"**" + header + "**\nbo\\$2bo\\$3o\\!",
		"||" + header + "\n" + body + "||",
		"https://example.org/viewer?rle=" + url.QueryEscape(header+"\n"+body),
		"{{EmbedViewer\n|rle = " + header + "\n" + body + "\n|caption = A glider\n}}",
		"```\n" + header + "\nbo$2bo$\n```\n```\n3o!\n```",
		"```\n" + header + "\nbo$2bo$3o\n```\nThe end is missing.",
		"It is called xq4_153, or so:\n" + header + "\n" + body,
		"[1/2/24, 9:59] Ann: " + header + "\n[1/2/24, 10:00] Ann: bo$2b\n[1/2/24, 10:00] Ann: o$3o!",
		" 9  " + header + "\n10  bo$\n11  2bo$3o!",
		"1. " + header + "\n" + body,
		"/*\n * " + header + "\n * " + body + "\n */",
		"#r 23/36\n<ann> x = 3, y = 3\n<ann> " + body,
		"@RULE Odd\n@TABLE\n0,1,1\n1,1,0\n1,0,0\n" + header + "\n" + body,
		"x = 5 is my favourite\n" + header + "\n" + body,
		"...\nWell.\n" + header + "\n" + body + "\n#C [[ THEME 6 ]]",
	} {
		reads(t, text, "B36/S23 "+gliderCells)
	}
	long := kit.Parse(t, header+" "+strings.Repeat("bo", 5000)+"!")
	kit.Equal(t, "a long row on the header's line", long.Cells.Population(), 5000)
	reads(t, "g.parse('"+body+"')", "B3/S23 "+gliderCells)
	reads(t, "After generation 5 "+body+" is left.", "B3/S23 "+gliderCells)
	reads(t, "See https://catagolue.hatsya.com/object/xp2_7/b36s23 for it.", "B36/S23 0,0 0,1 0,2")
	positioned := kit.Parse(t, "Here: #CXRLE Pos=\u22125,7\nx = 1, y = 1\no!")
	kit.Equal(t, "a position after prose", listCells(positioned.Cells), "-5,7")
}

func TestARuleBesideThePattern(t *testing.T) {
	const picture = ".O.\n..O\nOOO\n"
	for _, label := range []string{
		"Rule: B36/S23\n", "rule = HighLife\n", "Not B2/S.\n> **Rule:** HighLife (B36/S23).\n\nHere:\n",
	} {
		for _, pattern := range []string{picture, "bo$2bo$3o!", "x = 3, y = 3\nbo$2bo$3o!"} {
			reads(t, label+pattern, "B36/S23 "+gliderCells)
		}
		reads(t, label+gliderRLE, "B3/S23 "+gliderCells)
	}
	for _, before := range []string{"Rule: be kind\n", "It also flies in B36/S23:\n", "!Rule: B36/S23\n"} {
		reads(t, before+picture, "B3/S23 "+gliderCells)
	}
	reads(t, "x = 3, y = 3, rule = B36/S23 (HighLife)\nbo$2bo$3o!", "B36/S23 "+gliderCells)
}

func TestPicturesInOtherAlphabets(t *testing.T) {
	for _, pair := range []string{
		".X", ".x", ".#", ".@", ".0", "01", "-O", "_*", "·•", "□■", "░█", "○●", "⬜⬛", "⬛🟩", "⚪⚫",
	} {
		symbols := []rune(pair)
		drawn := strings.NewReplacer(".", string(symbols[0]), "O", string(symbols[1]))
		for _, picture := range []string{
			".O.\n..O\nOOO\n",
			".....\n..O..\n...O.\n.OOO.\n",
			". O .\n. . O\nO O O\n",
			"[[.,O,.],\n [.,.,O],\n [O,O,O]]",
		} {
			reads(t, drawn.Replace(picture), "B3/S23 "+gliderCells)
			reads(t, "A glider\n========\n"+drawn.Replace(picture)+"\n\nIt moves.", "B3/S23 "+gliderCells)
		}
	}
	for _, text := range []string{
		strings.NewReplacer(".", ":white_large_square:", "O", ":black_large_square:").Replace(".O.\n..O\nOOO"),
		"[[0,1,0],[0,0,1],[1,1,1]]",
		"glider = np.array([[0, 1, 0],\n  [0, 0, 1],\n  [1, 1, 1]])",
		"0;1;0\n0;0;1\n1;1;1\n",
		"+---+\n|.O.|\n|..O|\n|OOO|\n+---+\n",
	} {
		reads(t, text, "B3/S23 "+gliderCells)
	}
	reads(t, "##\n##\n", "B3/S23 0,0 1,0 0,1 1,1")
	reads(t, "###\n#..\n.#.\n", "B3/S23 0,0 1,0 2,0 0,1 1,2")
	reads(t, "Look:\nO…O\nOO.OO\n", "B3/S23 0,0 4,0 0,1 1,1 3,1 4,1")
	reads(t, "A blinker:\n```\n***\n```\n", "B3/S23 0,0 1,0 2,0")
}

func TestProseIsNoPattern(t *testing.T) {
	for _, text := range []string{
		"Dear Bob,\nthe box is at x = 3, y = 4\nand costs US$ 5. Boo!\n",
		"Notes\n-----\n\n***\n\n...\n\n* one\n* two\n",
		"cells = [[0,1],[1,0],[1,1]]\n",
		"Scores:\n10\n11\n01\n",
		"*******\n* Hey *\n*******\n",
		"a | b\n--|--\n0 | 1\n1 | 0\n",
		"The row 2bo$ means two dead cells and a live one.\n",
		"<html>\n<div>\n...\n</div>\n</html>\n",
		"\x7fELF\x02\x01\n" + gliderRLE,
		strings.Repeat("So it goes on.\n", 600_000) + gliderRLE,
	} {
		_, err := read(text, patterns.ReadOptions{})
		t.Run(text[:10], func(t *testing.T) { kit.Refuses(t, err, "test: line ") })
	}
}

func TestDamageIsNotGuessedAway(t *testing.T) {
	for text, cause := range map[string]string{
		"Look:\nx = 3, y = 3, rule = B3/S23\nbo$2b?o$3o!":            "line 3",
		"Look:\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3":               "truncated",
		"Look:\nx = 3; y = 3; rule = B36/S23\nbo$2bo$3o!":            "header",
		" = 3, y = 3, rule = B36/S23\nbo$2bo$3o!":                    "header",
		"Look:\nbo$2b?o$\n3o$o!":                                     "damaged",
		"bo$2b?o$\n3o$o!":                                            "damaged",
		"x = 3, y = 3, rule = B3/S232bo$o!":                          "line 1",
		"x = 3, y = 3\nbo$2bo\x00\x00\x00$3o!":                       "line 2",
		"x = 3, y = 3\nbo$2bo$\n> 3o!":                               "line 3",
		"Look:\n.O?\n..O\nOOO\n":                                     "line 2",
		"Look: .O.\n..O\nOOO\n":                                      "line 1",
		"Look:\n.O.\n..O\nO?O\n":                                     "line 4",
		"Look:\n.x.\n..x\nx#x\n":                                     "line 4",
		"Look:\n.O.\n..O\nOOO  <- the front\n":                       "line 4",
		"Look:\nOOO\nOOO\nO O\n":                                     "line 4",
		"Look:\n.O.\n..O\nsome words\nOOO\n":                         "line 4",
		"#?#\n#..\n.#.\n":                                            "line 1",
		"grid [0,1,0],\n[0,0,1],\n[1,1,1],\n[0,0,0]":                 "line 1",
		"Rule: B2/S34L\n.O.\n..O\nOOO\n":                             "triangular",
		"x = 3, y = 1, rule = Life (B36/S23)\n3o!":                   "malformed",
		"x = 3, y = 3\nbo$2bo…o!":                                    "ellipsis",
		"@RULE Odd\n@TABLE\n0,1,1,0,0,1\n1,1,0,0,0,1\n1,0,0,0,0,0\n": "rule table",
		"# Odd\nn_states:2\n011001\n110001\n100000\n":                "rule table",
		"#Life 1.06\n0 0\nsome words\n1 1\n":                         "line 3",
		"#Life 1.05\n#P 0 0\n.?.\n***\n***\n":                        "line 3",
		"[M2]\n*$\nsome words\n4 0 0 0 1\n":                          "line 3",
		"#MCell 4.20\n#L 3A$\n3A$\n#L A":                             "line 3",
		"Look:\n#CXRLE Gen=-1\nx = 3, y = 1, rule = B3/S23\n3o!":     "generation",
	} {
		_, err := read(text, patterns.ReadOptions{})
		t.Run(text, func(t *testing.T) { kit.Refuses(t, err, cause) })
	}
}

func TestWhatIsTakenOnTrustIsSaid(t *testing.T) {
	for text, words := range map[string]string{
		"In HighLife: 2bo$3o!": "no header", "Look:\nOO\nOO\n\nOO\nOO\n": "dead rows", "⬜⬛\n⬛⬛\n": "⬛ as alive",
		"<ann> #r 23/36\n<ann> x = 3, y = 1\n<ann> 3o!": "no rule",
		"Hi\nRule: HighLife\nOO\nOO\n":                  "HighLife is taken from line 2",
		"!sim 100 B36/S23\nbo$2bo$3o!":                  "line 1 mentions the rule B36/S23",
		"#Life 1.06\n0 0\nConnection lost\n":            "line 3", "#N Row\nCXRLE Pos=1,1\n" + gliderRLE: "line 2",
	} {
		file, err := read(text, patterns.ReadOptions{})
		kit.Must(t, err)
		warnsOf(t, text, file.Warnings, words)
	}
}
