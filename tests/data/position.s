# load(slot, client): reads positions/GUID.pos into the client record, if the game type is 9. The GUID is
# the whole userinfo. It leaves an empty file open, and then copies a word of its stack that it never set.
.set slot 1096
.set client 1100
.set handle 24
.set stale 28
.set path 32
load:   ENTER 1088
        CONST gametype; ARG 8; CONST -7; CALL; CONST 9; NE done                 # CvarInteger
        LOCAL path; CONST folder; BLOCK_COPY 10
        LOCAL slot; LOAD4; ARG 8; LOCAL path+10; ARG 12; CONST 64; ARG 16; CONST -21; CALL; POP   # GetUserinfo
        LOCAL path; ARG 8; LOCAL handle; ARG 12; CONST 0; ARG 16; CONST -11; CALL; CONST 0; LEI done   # FileOpen
        LOCAL client; LOAD4; ARG 8; CONST 8; ARG 12; LOCAL handle; LOAD4; ARG 16; CONST -12; CALL; POP   # FileRead
        LOCAL handle; LOAD4; ARG 8; CONST -14; CALL; POP                        # FileClose
done:   LOCAL client; LOAD4; CONST 8; ADD; LOCAL stale; LOAD4; STORE4
        CONST loads; CONST loads; LOAD4; CONST 1; ADD; STORE4
        CONST 0; LEAVE 1088

# save(path, text, length, mode)
save:   ENTER 28
        LOCAL 36; LOAD4; ARG 8; LOCAL 24; ARG 12; LOCAL 48; LOAD4; ARG 16; CONST -11; CALL; POP
        LOCAL 40; LOAD4; ARG 8; LOCAL 44; LOAD4; ARG 12; LOCAL 24; LOAD4; ARG 16; CONST -13; CALL; POP
        LOCAL 24; LOAD4; ARG 8; CONST -14; CALL; POP
        CONST saves; CONST saves; LOAD4; CONST 1; ADD; STORE4
        LOCAL 44; LOAD4; LEAVE 28

# clear(a, b): stores 0 in both, and returns its third argument.
clear:  ENTER 8
        LOCAL 16; LOAD4; CONST 0; STORE4; LOCAL 20; LOAD4; CONST 0; STORE4
        LOCAL 24; LOAD4; LEAVE 8

.data
        .word 0
loads:  .word 0
saves:  .word 0
.lit
gametype: .string "g_gametype"
folder:   .string "positions/"
