package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/lifegl/lifegl/internal/app/census"
	"github.com/lifegl/lifegl/internal/app/shard"
	kit "github.com/lifegl/lifegl/internal/testkit"
)

func TestACensusGoesOnAfterItIsKilled(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("GOMAXPROCS", "1")
	p := begin(t, "census --soups 1e12 -o rest.csv")
	await(t, "rest.csv")
	kit.Must(t, p.Process.Kill())
	p.ends(-1, "")
	// No one could wait for that search, so its counts are given to one that is a little longer than they are.
	_, label, err := census.Read(shard.OnDisk("rest.csv"), func(_, _ string) {})
	kit.Must(t, err)
	shorter := fmt.Sprint("census --soups ", label.Done+50)
	printed(t, shorter+" --shard 1/1000000 -o name.csv")
	_, named, err := census.Read(shard.OnDisk("name.csv"), func(_, _ string) {})
	kit.Must(t, err)
	writeText(t, "rest.csv", strings.ReplaceAll(textOf(t, "rest.csv"), label.Search.String(), named.Search.String()))

	says(t, lifegl(t, 0, shorter+" -o rest.csv --resume"), "resumed from rest.csv")
	kit.Equal(t, "counts", textOf(t, "rest.csv"), printed(t, shorter+" -o -"))
}

func TestTheNextRunRemovesWhatAKillLeft(t *testing.T) {
	t.Chdir(t.TempDir())
	p := begin(t, "run "+endless+"-g 1e15 --every 1e4 --stats s.csv --checkpoint c.rle --checkpoint-every 1s")
	await(t, "c.rle")
	kit.Must(t, p.Process.Signal(syscall.SIGSTOP))
	temporaryFiles := func() int {
		names, err := filepath.Glob(".lifegl-*")
		kit.Must(t, err)
		return len(names)
	}
	const again = "run glider -g 1 --stats s.csv -o c.rle"
	lifegl(t, 0, again)
	kit.Equal(t, "a living process keeps its file", temporaryFiles() > 0, true)
	kit.Must(t, p.Process.Kill())
	p.ends(-1, "")
	lifegl(t, 0, again)
	kit.Equal(t, "temporary files", temporaryFiles(), 0)
}

func TestALimitOfAddressesLowersTheBudget(t *testing.T) {
	t.Setenv("GOMAXPROCS", "64")
	for flags, words := range map[string]string{
		"--soup 100000":                   "which ulimit -v or -d holds to",
		"--soup 100000 --max-memory 8GiB": "ulimit -v or -d allows only",
		"--soup 20000 -g 2":               "population",
	} {
		said, _ := exec.Command("sh", "-c", "ulimit -v 2500000; lifegl run --engine cpu "+flags).CombinedOutput()
		says(t, string(said), words)
	}
}

func TestAResetIsNoticedAndWaitedOut(t *testing.T) {
	needGPU(t)
	kit.NeedProgram(t, "cc")
	// A driver may tell of a reset once, or for as long as it lasts.
	for _, reports := range []int{1, 20} {
		shim := filepath.Join(t.TempDir(), "reset.so")
		cc := exec.Command("cc", "-shared", "-fPIC", fmt.Sprint("-DREPORTS=", reports), "-o", shim, "testdata/reset.c")
		kit.Must(t, cc.Run())
		run := exec.Command("lifegl", strings.Fields("run --soup 512 -g 4096 --engine gpu")...)
		run.Env = append(os.Environ(), "LD_PRELOAD="+shim)
		said, err := run.CombinedOutput()
		kit.Refuses(t, err, "exit status 1")
		says(t, string(said), "was reset, so what it held is lost")
		says(t, string(said), "the reset is over")
	}
}
