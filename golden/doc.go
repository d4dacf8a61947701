// Package golden holds the project's end-to-end tests, which are data.
//
// Each file in cases is a script with its input and answer, in the format of package pigtest. Unless a case has a
// "source:" line, its answer was recorded from Apache Pig (trunk of October 2024, local mode, Java 17, UTC).
// Each script in snapshots has beside it the Go that it becomes.
//
//	go test ./golden -run TestCases/relational     builds and runs one folder
//	go test ./golden -update                       rewrites what differs; read that diff as code
//	go test ./golden -tuning small=0,split=64      runs each case again as if its input were large
//	PIG2GO_NO_REWRITES=1 go test ./golden -run TestCases     runs them without the optimizer's rewrites
package golden
