# Four kernels, written as the original compiler writes them without optimising: every local lies in memory, each
# call's result is stored before it is used, a loop tests at its end, and a procedure ends in PUSH, LEAVE.
# Each kernel gives a checksum.
.version 2

# For the peer. At init it runs each kernel between two readings of the clock, and writes the results to a file.
vmMain:
  ENTER 32
  LOCAL 40; LOAD4; CONST 0; NE main_done
  LOCAL 20; CONST 0; STORE4
main_next:
  LOCAL 24; CONST -3; CALL; STORE4
  CONST report; LOCAL 20; LOAD4; CONST kernels; ADD; LOAD4; CALL; STORE4
  CONST report+4; CONST -3; CALL; LOCAL 24; LOAD4; SUB; STORE4
  CONST report_name; ARG 8; LOCAL 28; ARG 12; CONST 2; ARG 16; CONST -11; CALL; POP
  CONST report; ARG 8; CONST 8; ARG 12; LOCAL 28; LOAD4; ARG 16; CONST -13; CALL; POP
  LOCAL 28; LOAD4; ARG 8; CONST -14; CALL; POP
  LOCAL 20; LOCAL 20; LOAD4; CONST 4; ADD; STORE4
  LOCAL 20; LOAD4; CONST 16; LTI main_next
main_done:
  CONST 0; LEAVE 32
  PUSH; LEAVE 32

# int fib(int n) { if (n < 2) return n; return fib(n - 1) + fib(n - 2); }
fib:
  ENTER 24
  LOCAL 32; LOAD4; CONST 2; GEI fib_more
  LOCAL 32; LOAD4; LEAVE 24
fib_more:
  LOCAL 32; LOAD4; CONST 1; SUB; ARG 8
  LOCAL 12; CONST fib; CALL; STORE4
  LOCAL 32; LOAD4; CONST 2; SUB; ARG 8
  LOCAL 16; CONST fib; CALL; STORE4
  LOCAL 12; LOAD4; LOCAL 16; LOAD4; ADD; LEAVE 24
  PUSH; LEAVE 24

recursion:
  ENTER 16
  CONST 35; ARG 8
  LOCAL 12; CONST fib; CALL; STORE4
  LOCAL 12; LOAD4; LEAVE 16
  PUSH; LEAVE 16

# 20 times: sets a million flags, then counts each prime and clears its multiples.
.set s_round 8; .set s_i 12; .set s_j 16; .set s_count 20
sieve:
  ENTER 24
  LOCAL s_count; CONST 0; STORE4
  LOCAL s_round; CONST 0; STORE4
sieve_round:
  LOCAL s_i; CONST 0; STORE4
sieve_fill:
  LOCAL s_i; LOAD4; CONST flags; ADD; CONST 1; STORE1
  LOCAL s_i; LOCAL s_i; LOAD4; CONST 1; ADD; STORE4
  LOCAL s_i; LOAD4; CONST 1000000; LTI sieve_fill
  LOCAL s_i; CONST 2; STORE4
sieve_candidate:
  LOCAL s_i; LOAD4; CONST flags; ADD; LOAD1; SEX8; CONST 0; EQ sieve_next
  LOCAL s_count; LOCAL s_count; LOAD4; CONST 1; ADD; STORE4
  LOCAL s_j; LOCAL s_i; LOAD4; LOCAL s_i; LOAD4; ADD; STORE4
  CONST sieve_test; JUMP
sieve_clear:
  LOCAL s_j; LOAD4; CONST flags; ADD; CONST 0; STORE1
  LOCAL s_j; LOCAL s_j; LOAD4; LOCAL s_i; LOAD4; ADD; STORE4
sieve_test:
  LOCAL s_j; LOAD4; CONST 1000000; LTI sieve_clear
sieve_next:
  LOCAL s_i; LOCAL s_i; LOAD4; CONST 1; ADD; STORE4
  LOCAL s_i; LOAD4; CONST 1000000; LTI sieve_candidate
  LOCAL s_round; LOCAL s_round; LOAD4; CONST 1; ADD; STORE4
  LOCAL s_round; LOAD4; CONST 20; LTI sieve_round
  LOCAL s_count; LOAD4; LEAVE 24
  PUSH; LEAVE 24

# void sort(int *a, int low, int high), with Hoare's partition around the middle item.
.set q_i 20; .set q_j 24; .set q_pivot 28; .set q_swap 32; .set q_a 44; .set q_low 48; .set q_high 52
sort:
  ENTER 36
  LOCAL q_low; LOAD4; LOCAL q_high; LOAD4; GEI sort_done
  LOCAL q_pivot; LOCAL q_low; LOAD4; LOCAL q_high; LOAD4; ADD; CONST 2; DIVI
  CONST 2; LSH; LOCAL q_a; LOAD4; ADD; LOAD4; STORE4
  LOCAL q_i; LOCAL q_low; LOAD4; STORE4
  LOCAL q_j; LOCAL q_high; LOAD4; STORE4
  CONST sort_test; JUMP
sort_up:
  LOCAL q_i; LOCAL q_i; LOAD4; CONST 1; ADD; STORE4
sort_scan:
  LOCAL q_i; LOAD4; CONST 2; LSH; LOCAL q_a; LOAD4; ADD; LOAD4; LOCAL q_pivot; LOAD4; LTI sort_up
  CONST sort_down_test; JUMP
sort_down:
  LOCAL q_j; LOCAL q_j; LOAD4; CONST 1; SUB; STORE4
sort_down_test:
  LOCAL q_j; LOAD4; CONST 2; LSH; LOCAL q_a; LOAD4; ADD; LOAD4; LOCAL q_pivot; LOAD4; GTI sort_down
  LOCAL q_i; LOAD4; LOCAL q_j; LOAD4; GTI sort_test
  LOCAL q_swap; LOCAL q_i; LOAD4; CONST 2; LSH; LOCAL q_a; LOAD4; ADD; LOAD4; STORE4
  LOCAL q_i; LOAD4; CONST 2; LSH; LOCAL q_a; LOAD4; ADD
  LOCAL q_j; LOAD4; CONST 2; LSH; LOCAL q_a; LOAD4; ADD; LOAD4; STORE4
  LOCAL q_j; LOAD4; CONST 2; LSH; LOCAL q_a; LOAD4; ADD; LOCAL q_swap; LOAD4; STORE4
  LOCAL q_i; LOCAL q_i; LOAD4; CONST 1; ADD; STORE4
  LOCAL q_j; LOCAL q_j; LOAD4; CONST 1; SUB; STORE4
sort_test:
  LOCAL q_i; LOAD4; LOCAL q_j; LOAD4; LEI sort_scan
  LOCAL q_a; LOAD4; ARG 8; LOCAL q_low; LOAD4; ARG 12; LOCAL q_j; LOAD4; ARG 16; CONST sort; CALL; POP
  LOCAL q_a; LOAD4; ARG 8; LOCAL q_i; LOAD4; ARG 12; LOCAL q_high; LOAD4; ARG 16; CONST sort; CALL; POP
sort_done:
  PUSH; LEAVE 36

# 10 times: fills 100,000 numbers from a generator, sorts them, and adds one of them to the checksum.
.set r_round 20; .set r_i 24; .set r_seed 28; .set r_sum 32
quicksort:
  ENTER 36
  LOCAL r_seed; CONST 1; STORE4
  LOCAL r_sum; CONST 0; STORE4
  LOCAL r_round; CONST 0; STORE4
quicksort_round:
  LOCAL r_i; CONST 0; STORE4
quicksort_fill:
  LOCAL r_seed; LOCAL r_seed; LOAD4; CONST 1664525; MULI; CONST 1013904223; ADD; STORE4
  LOCAL r_i; LOAD4; CONST 2; LSH; CONST numbers; ADD; LOCAL r_seed; LOAD4; CONST 8; RSHU; STORE4
  LOCAL r_i; LOCAL r_i; LOAD4; CONST 1; ADD; STORE4
  LOCAL r_i; LOAD4; CONST 100000; LTI quicksort_fill
  CONST numbers; ARG 8; CONST 0; ARG 12; CONST 99999; ARG 16; CONST sort; CALL; POP
  LOCAL r_sum; LOCAL r_sum; LOAD4; CONST numbers+123456; LOAD4; ADD; STORE4
  LOCAL r_round; LOCAL r_round; LOAD4; CONST 1; ADD; STORE4
  LOCAL r_round; LOAD4; CONST 10; LTI quicksort_round
  LOCAL r_sum; LOAD4; LEAVE 36
  PUSH; LEAVE 36

# 100 times: the product of two matrices of 64 by 64 floats. Their values are small integers, so all sums are exact.
.set m_round 8; .set m_i 12; .set m_j 16; .set m_k 20; .set m_sum 24; .set m_check 28
matrices:
  ENTER 32
  LOCAL m_i; CONST 0; STORE4
matrices_fill:
  LOCAL m_i; LOAD4; CONST 2; LSH; CONST left; ADD; LOCAL m_i; LOAD4; CONST 7; MODI; CVIF; STORE4
  LOCAL m_i; LOAD4; CONST 2; LSH; CONST right; ADD; LOCAL m_i; LOAD4; CONST 5; MODI; CVIF; STORE4
  LOCAL m_i; LOCAL m_i; LOAD4; CONST 1; ADD; STORE4
  LOCAL m_i; LOAD4; CONST 4096; LTI matrices_fill
  LOCAL m_check; CONST 0; STORE4
  LOCAL m_round; CONST 0; STORE4
matrices_round:
  LOCAL m_i; CONST 0; STORE4
matrices_row:
  LOCAL m_j; CONST 0; STORE4
matrices_column:
  LOCAL m_sum; CONST 0.0; STORE4
  LOCAL m_k; CONST 0; STORE4
matrices_term:
  LOCAL m_sum; LOCAL m_sum; LOAD4
  LOCAL m_k; LOAD4; CONST 2; LSH; LOCAL m_i; LOAD4; CONST 8; LSH; CONST left; ADD; ADD; LOAD4
  LOCAL m_j; LOAD4; CONST 2; LSH; LOCAL m_k; LOAD4; CONST 8; LSH; CONST right; ADD; ADD; LOAD4
  MULF; ADDF; STORE4
  LOCAL m_k; LOCAL m_k; LOAD4; CONST 1; ADD; STORE4
  LOCAL m_k; LOAD4; CONST 64; LTI matrices_term
  LOCAL m_j; LOAD4; CONST 2; LSH; LOCAL m_i; LOAD4; CONST 8; LSH; CONST product; ADD; ADD; LOCAL m_sum; LOAD4; STORE4
  LOCAL m_j; LOCAL m_j; LOAD4; CONST 1; ADD; STORE4
  LOCAL m_j; LOAD4; CONST 64; LTI matrices_column
  LOCAL m_i; LOCAL m_i; LOAD4; CONST 1; ADD; STORE4
  LOCAL m_i; LOAD4; CONST 64; LTI matrices_row
  LOCAL m_check; LOCAL m_check; LOAD4; LOCAL m_round; LOAD4; CONST 7; LSH; CONST product; ADD; LOAD4; CVFI; ADD; STORE4
  LOCAL m_round; LOCAL m_round; LOAD4; CONST 1; ADD; STORE4
  LOCAL m_round; LOAD4; CONST 100; LTI matrices_round
  LOCAL m_check; LOAD4; LEAVE 32
  PUSH; LEAVE 32

.data
.word 0
kernels: .word recursion sieve quicksort matrices
.lit
report_name: .string "report.dat"
.space 1
.bss
report: .space 8
flags: .space 1000000
numbers: .space 400000
left: .space 16384
right: .space 16384
product: .space 16384
