# Every directive but those of files that are not laid out as usual.
.version 2
.set n 16
twice: ENTER 8
       LOCAL n; LOAD4; CONST two; LOAD4; MULI
       CONST text+1; LOAD1; ADD
       CONST end; POP
end:   LEAVE 8
.targets end
.data
       .word 0 1.5
two:   .word 2
.lit
text:  .ascii "a\x01"; .string "\n\t\"\\"; .byte 7
.bss
       .space 8
.stack 4096
