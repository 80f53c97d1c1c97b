// Compiled beside a Go solution. It supplies what the contest does, and answers the judge as
// language.hpp describes. Its argument is the bytes of the stack. It shares the solution's
// package, so each name that is its own begins with "quintet".

package main

import (
	quintetBufio "bufio"
	quintetFmt "fmt"
	quintetOs "os"
	quintetRuntime "runtime"
	quintetDebug "runtime/debug"
	quintetStrconv "strconv"
	quintetStrings "strings"
)

// #if TreeNode
type TreeNode struct {
	Val   int
	Left  *TreeNode
	Right *TreeNode
}

// #endif

// The contest's Go has min and max built in, and Go before 1.21 has not.
type quintetOrdered interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 |
		~float32 | ~float64 | ~string
}

// #if min
func min[T quintetOrdered](least T, others ...T) T {
	for _, other := range others {
		if other < least {
			least = other
		}
	}
	return least
}

// #endif

// #if max
func max[T quintetOrdered](most T, others ...T) T {
	for _, other := range others {
		if other > most {
			most = other
		}
	}
	return most
}

// #endif

// These are set before the solution's own globals, whose time counts.
var quintetMessages = quintetOs.Stderr
var quintetAnswers = quintetStart()

func quintetStart() *quintetOs.File {
	stackBytes, _ := quintetStrconv.Atoi(quintetOs.Args[1])
	quintetDebug.SetMaxStack(stackBytes)
	quintetOs.Stderr = quintetOs.Stdout
	answers := quintetOs.NewFile(4, "answers")
	answers.WriteString("started\n")
	return answers
}

// Prints a panic with the innermost of the solution's own calls.
func quintetDescribePanic() {
	cause := recover()
	if cause == nil {
		return
	}
	quintetFmt.Fprintln(quintetMessages, "panic:", cause)
	for depth := 0; depth < 12; depth++ {
		_, file, line, _ := quintetRuntime.Caller(depth)
		if quintetStrings.HasSuffix(file, "/solution.go") {
			quintetFmt.Fprintf(quintetMessages, "  at %s:%d\n", file, line)
		}
	}
	quintetOs.Exit(1)
}

// The numbers in a line, with -1 for `null`.
func quintetNumbersIn(line string) (numbers []int) {
	isMark := func(letter rune) bool { return letter < '0' || letter == '[' || letter == ']' }
	for _, word := range quintetStrings.FieldsFunc(line, isMark) {
		number, failure := quintetStrconv.Atoi(word)
		if failure != nil {
			number = -1
		}
		numbers = append(numbers, number)
	}
	return numbers[:len(numbers):len(numbers)]
}

func quintetGridIn(line string) (grid [][]int) {
	for _, row := range quintetStrings.Split(line, "],") {
		grid = append(grid, quintetNumbersIn(row))
	}
	return grid
}

// #if split
func quintetTreeFrom(listing []int) (root *TreeNode) {
	links := []**TreeNode{&root}
	for index, key := range listing {
		if key >= 0 {
			node := &TreeNode{Val: key}
			*links[index] = node
			links = append(links, &node.Left, &node.Right)
		}
	}
	return root
}

func quintetTreesLine(roots []*TreeNode) string {
	seen := map[*TreeNode]bool{}
	var trees []string
	for _, root := range roots {
		var keys []string
		length := 0
		for queue := []*TreeNode{root}; len(queue) > 0; queue = queue[1:] {
			node := queue[0]
			if node == nil {
				keys = append(keys, "null")
				continue
			}
			if seen[node] {
				return quintetFmt.Sprint("!", node.Val)
			}
			seen[node] = true
			queue = append(queue, node.Left, node.Right)
			keys = append(keys, quintetStrconv.Itoa(node.Val))
			length = len(keys)
		}
		trees = append(trees, "["+quintetStrings.Join(keys[:length], ",")+"]")
	}
	return "[" + quintetStrings.Join(trees, ",") + "]"
}

// #endif

func quintetAnswer(line string) any {
	// #if swim
	return swimInWater(quintetGridIn(line))
	// #endif
	// #if slide
	return slidingPuzzle(quintetGridIn(line))
	// #endif
	// #if swap
	pieces := quintetStrings.Split(line, `"`)
	return canTransform(pieces[1], pieces[3])
	// #endif
	// #if split
	numbers := quintetNumbersIn(line)
	last := len(numbers) - 1
	return quintetTreesLine(splitBST(quintetTreeFrom(numbers[:last]), numbers[last]))
	// #endif
	// #if symbol
	numbers := quintetNumbersIn(line)
	return kthGrammar(numbers[0], numbers[1])
	// #endif
}

func main() {
	defer quintetDescribePanic()
	cases := quintetBufio.NewScanner(quintetOs.NewFile(3, "cases"))
	for cases.Scan() {
		quintetFmt.Fprintln(quintetAnswers, quintetAnswer(cases.Text()))
	}
}
