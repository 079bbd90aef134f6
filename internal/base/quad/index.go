package quad

import (
	"math"
	"slices"
	"sync"
	"sync/atomic"
)

// slot is a node under its tag, which is 32 bits of its hash that spare most looks at the node itself.
// A free slot is 0.
type slot uint64

const slotBytes = 8

func slotOf(tag uint32, n Node) slot { return slot(tag)<<32 | slot(n) }
func (s slot) tag() uint32           { return uint32(s >> 32) }
func (s slot) node() Node            { return Node(s) }
func (s *slot) load() slot           { return slot(atomic.LoadUint64((*uint64)(s))) }

// fill takes a free slot, unless another thread has just done so. That publishes the node.
func (s *slot) fill(with slot) bool {
	return atomic.CompareAndSwapUint64((*uint64)(s), 0, uint64(with))
}

// bucket is the slots at which a search begins. Nearly every node is in its own.
type bucket [bucketSlots]slot

const bucketSlots = 4

// shard is a hash table with linear probing. The top bits of a tag are the number of its bucket.
type shard struct {
	slots []slot
	shift uint8
}

func (s *shard) home(tag uint32) int { return int(tag>>(s.shift&31)) &^ (bucketSlots - 1) }

const (
	shards         = 64
	firstShardBits = 6
)

// index finds a node by its content. Its shards double in turn, so that growing is never a long pause.
type index struct {
	shards   [shards]shard
	next     int // the shard that is the next to double
	capacity int // the nodes that fit until it must
	bytes    int64

	// Small shards lie several to a block, so that they too are in huge pages. A block is listed under its last shard.
	blocks [shards]array[slot]
	newest array[slot] // the block that has room left
	unused []slot      // that room
	mapped bool
}

func (x *index) start(mapped bool) {
	x.mapped = mapped
	for i := range x.shards {
		x.shards[i] = shard{slots: make([]slot, 1<<firstShardBits), shift: 32 - firstShardBits}
	}
	x.measure()
}

func (x *index) release() {
	for i := range x.blocks {
		x.blocks[i].release()
	}
	x.newest.release()
	*x = index{}
}

func (x *index) locate(hash uint64) (part *shard, tag uint32) {
	return &x.shards[hash>>26%shards], uint32(hash >> 32)
}

// reserve makes room for so many nodes in all.
func (x *index) reserve(nodes, threads int) {
	for nodes > x.capacity {
		bytes := 2 * len(x.shards[x.next].slots) * slotBytes
		if shards*bytes < 2*hugePage {
			x.doubleNext(min(shards/16, shards-x.next), 1)
			continue
		}
		// Each thread fills huge pages of its own. Growing by more at once would take memory before it is needed.
		each := max(hugePage/bytes, 1)
		count := min(each*threads, max(shards/4, each), shards-x.next)
		x.doubleNext(count, (count+each-1)/each)
	}
}

func (x *index) doubleNext(count, threads int) {
	due := x.shards[x.next:][:count]
	old := slices.Clone(due)
	var emptied []array[slot]
	for i := range due {
		if len(x.unused) == 0 {
			x.startBlock(2 * len(due[i].slots))
		}
		size := 2 * len(due[i].slots)
		due[i] = shard{slots: x.unused[:size], shift: due[i].shift - 1}
		x.unused = x.unused[size:]
		emptied = append(emptied, x.blocks[x.next+i])
		x.blocks[x.next+i] = array[slot]{}
		if len(x.unused) == 0 {
			x.blocks[x.next+i], x.newest = x.newest, array[slot]{}
		}
	}
	move := func(thread int) {
		for i := thread * count / threads; i < (thread+1)*count/threads; i++ {
			due[i].takeIn(old[i].slots)
		}
	}
	var others sync.WaitGroup
	for thread := 1; thread < threads; thread++ {
		others.Go(func() { move(thread) })
	}
	move(0)
	others.Wait()
	for i := range emptied {
		emptied[i].release()
	}
	x.next = (x.next + count) % shards
	x.measure()
}

// startBlock allocates a huge page for shards of so many slots if they fill one between them, and else room for one.
func (x *index) startBlock(slots int) {
	if shards*slots*slotBytes >= hugePage {
		slots = max(slots, hugePage/slotBytes)
	}
	x.newest = array[slot]{mapped: x.mapped}
	x.newest.grow(slots)
	x.unused = x.newest.items
}

// measure works out the bytes and the capacity. Nothing counts the nodes in each shard, since hashes spread
// evenly. A small one keeps so much free that chance cannot fill it: ten standard deviations.
func (x *index) measure() {
	x.bytes = 0
	for i := range x.shards {
		x.bytes += int64(len(x.shards[i].slots)) * slotBytes
	}
	slots := float64(len(x.shards[x.next].slots))
	load := 0.35 * (1 + float64(x.next)/shards)
	safeRoot := math.Sqrt(slots+9) - 5 // of n, where n + 10√n + 16 = slots
	x.capacity = int(shards * min(load*slots, safeRoot*safeRoot))
}

// takeIn fills an empty shard.
func (s *shard) takeIn(old []slot) {
	// Counting each bucket's slots spares a search. It also writes each page before reading it, which
	// the system would otherwise map twice.
	slots, used := s.slots, make([]uint8, len(s.slots)/bucketSlots)
	for _, moved := range old {
		if moved == 0 {
			continue
		}
		at := s.home(moved.tag()) / bucketSlots
		for used[at] == bucketSlots {
			at = (at + 1) & (len(used) - 1)
		}
		slots[at*bucketSlots+int(used[at])] = moved
		used[at]++
	}
}
