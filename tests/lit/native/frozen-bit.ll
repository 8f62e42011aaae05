; A load of an i1 may find any byte, and `freeze` must still give 0 or 1.
; RUN: backstop validate %s --backend native

define i32 @widened(ptr %p) {
  %bit = load i1, ptr %p
  %frozen = freeze i1 %bit
  %r = zext i1 %frozen to i32
  ret i32 %r
}

define i64 @negated(ptr %p) {
  %bit = load i1, ptr %p
  %frozen = freeze i1 %bit
  %r = sext i1 %frozen to i64
  ret i64 %r
}

define zeroext i1 @member(ptr %p) {
  %pair = load { i8, i1 }, ptr %p
  %frozen = freeze { i8, i1 } %pair
  %r = extractvalue { i8, i1 } %frozen, 1
  ret i1 %r
}
