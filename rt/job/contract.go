package job

// IfUndefinedRunGoGenerateV1 is named by each file that pig2go gen writes. The number goes up with any change to
// the runtime that older generated code would not survive, so that such code fails to build with this name as its hint.
const IfUndefinedRunGoGenerateV1 = true
