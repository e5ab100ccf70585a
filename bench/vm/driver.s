# Follows the listing of a baseq3 game, and plays a whole match inside the server's call of init. So the server needs no
# clients, and sends nothing. It steers as a scenario's `join 16` does.
#
# It has only bss, since more data would move the game's own. match.cpp sets `frame_count` and `compared_frame`, and
# makes the game call `driver`, `get_usercmd` and `count_line`.
.bss
is_playing: .space 4
file_name:  .space 4
players:    .space 512
report:     .space 200  # The milliseconds, the count of lines, and each origin in the compared frame.
.set player_size 32
.set p_pitch 4; .set p_yaw 8; .set p_buttons 16; .set p_weapon 20; .set p_forward 21; .set p_right 22
.set p_up 23; .set p_random 24; .set p_origin 28
.set init 0; .set connect 2; .set begin 3; .set think 7; .set run_frame 8

.code
# Gives vmMain its command. Those of the server become -1, which the game ignores.
.set d_command 52
driver:
  ENTER 8
  CONST is_playing; LOAD4; CONST 0; EQ driver_outside
  LOCAL d_command; LOAD4; LEAVE 8
driver_outside:
  LOCAL d_command; LOAD4; CONST init; NE driver_done
  CONST is_playing; CONST 1; STORE4
  CONST play; CALL; POP
  CONST is_playing; CONST 0; STORE4
driver_done:
  CONST -1; LEAVE 8

# (slot, command). The command lies at 472 in the game's client, and the origin at 20.
get_usercmd:
  ENTER 12
  LOCAL 8; LOCAL 20; LOAD4; CONST player_size; MULI; CONST players; ADD; STORE4
  LOCAL 24; LOAD4; LOCAL 8; LOAD4; BLOCK_COPY 24
  LOCAL 8; LOAD4; CONST p_origin; ADD; LOCAL 24; LOAD4; CONST 452; SUB; STORE4
  CONST 0; LEAVE 12

# In place of Print, since the two servers' consoles are not the same work.
count_line:
  ENTER 8
  CONST report+4; CONST report+4; LOAD4; CONST 1; ADD; STORE4
  CONST 0; LEAVE 8

# (player) gives its next random number.
draw:
  ENTER 12
  LOCAL 8; LOCAL 20; LOAD4; CONST p_random; ADD; STORE4
  LOCAL 8; LOAD4; LOCAL 8; LOAD4; LOAD4; CONST 1664525; MULI; CONST 1013904223; ADD; STORE4
  LOCAL 8; LOAD4; LOAD4; CONST 16; RSHU; LEAVE 12

# (player). A speed is one of the four bytes of a constant.
.set s_player 20
steer:
  ENTER 12
  LOCAL s_player; LOAD4; ARG 8
  LOCAL s_player; LOAD4; CONST p_forward; ADD
  CONST 0x81007f7f; CONST draw; CALL; CONST 3; BAND; CONST 3; LSH; RSHU; STORE1
  LOCAL s_player; LOAD4; CONST p_right; ADD
  CONST 0x817f0000; CONST draw; CALL; CONST 3; BAND; CONST 3; LSH; RSHU; STORE1
  LOCAL s_player; LOAD4; CONST p_up; ADD
  CONST 0x0000007f; CONST draw; CALL; CONST 3; BAND; CONST 3; LSH; RSHU; STORE1
  LOCAL s_player; LOAD4; CONST p_buttons; ADD; CONST draw; CALL; CONST 1; BAND; STORE4
  LOCAL s_player; LOAD4; CONST p_weapon; ADD; CONST draw; CALL; CONST 7; MODI; CONST 2; ADD; STORE1
  LOCAL s_player; LOAD4; CONST p_pitch; ADD
  CONST draw; CALL; CONST 4095; BAND; CONST 2048; SUB; CONST 0xffff; BAND; STORE4
  LOCAL s_player; LOAD4; CONST p_yaw; ADD; CONST draw; CALL; STORE4
  CONST 0; LEAVE 12

# (command, first, second) calls vmMain.
tell:
  ENTER 24
  LOCAL 32; LOAD4; ARG 8; LOCAL 36; LOAD4; ARG 12; LOCAL 40; LOAD4; ARG 16; CONST 0; ARG 20
  CONST 0; CALL; LEAVE 24

# (frame, time): two commands of each player, and then the game's frame at 50 ms later.
.set f_slot 20; .set f_player 24; .set f_frame 36; .set f_time 40
frame:
  ENTER 28
  LOCAL f_slot; CONST 0; STORE4
frame_player:
  LOCAL f_player; LOCAL f_slot; LOAD4; CONST player_size; MULI; CONST players; ADD; STORE4
  LOCAL f_frame; LOAD4; CONST 10; MODI; CONST 0; NE frame_think
  LOCAL f_player; LOAD4; ARG 8; CONST steer; CALL; POP
frame_think:
  CONST think; ARG 8; LOCAL f_slot; LOAD4; ARG 12; CONST 0; ARG 16
  LOCAL f_player; LOAD4; LOCAL f_time; LOAD4; CONST 25; ADD; STORE4
  CONST tell; CALL; POP
  LOCAL f_player; LOAD4; LOCAL f_time; LOAD4; CONST 50; ADD; STORE4
  CONST tell; CALL; POP
  LOCAL f_frame; LOAD4; CONST compared_frame; NE frame_next
  LOCAL f_slot; LOAD4; CONST 12; MULI; CONST report+8; ADD
  LOCAL f_player; LOAD4; CONST p_origin; ADD; LOAD4; BLOCK_COPY 12
frame_next:
  LOCAL f_slot; LOCAL f_slot; LOAD4; CONST 1; ADD; STORE4
  LOCAL f_slot; LOAD4; CONST 16; LTI frame_player
  CONST run_frame; ARG 8; LOCAL f_time; LOAD4; CONST 50; ADD; ARG 12
  CONST tell; CALL; LEAVE 28

# Gives the server's clock. Urtext's is the game's time, so this also prints, and the benchmark then reads the real one.
read_clock:
  ENTER 12
  CONST file_name; ARG 8; CONST -1; CALL; POP
  CONST -3; CALL; LEAVE 12

.set l_i 20; .set l_player 24; .set l_start 28; .set l_file 32
play:
  ENTER 36
  CONST file_name; CONST 0x72; STORE4  # "r"
  CONST init; ARG 8; CONST 0; ARG 12; CONST 12345; ARG 16; CONST tell; CALL; POP
  LOCAL l_i; CONST 0; STORE4
play_settle:
  CONST run_frame; ARG 8; LOCAL l_i; LOAD4; ARG 12; CONST tell; CALL; POP
  LOCAL l_i; LOCAL l_i; LOAD4; CONST 100; ADD; STORE4
  LOCAL l_i; LOAD4; CONST 400; LTI play_settle

  LOCAL l_i; CONST 0; STORE4
play_join:
  LOCAL l_player; LOCAL l_i; LOAD4; CONST player_size; MULI; CONST players; ADD; STORE4
  LOCAL l_player; LOAD4; CONST 400; STORE4
  LOCAL l_player; LOAD4; CONST p_random; ADD; LOCAL l_i; LOAD4; CONST 1; ADD; STORE4
  CONST connect; ARG 8; LOCAL l_i; LOAD4; ARG 12; CONST 1; ARG 16; CONST tell; CALL; POP
  CONST begin; ARG 8; CONST tell; CALL; POP
  LOCAL l_i; LOCAL l_i; LOAD4; CONST 1; ADD; STORE4
  LOCAL l_i; LOAD4; CONST 16; LTI play_join

  CONST report+4; CONST 0; STORE4
  LOCAL l_start; CONST read_clock; CALL; STORE4
  LOCAL l_i; CONST 0; STORE4
play_frame:
  LOCAL l_i; LOAD4; ARG 8; LOCAL l_i; LOAD4; CONST 50; MULI; CONST 400; ADD; ARG 12; CONST frame; CALL; POP
  LOCAL l_i; LOCAL l_i; LOAD4; CONST 1; ADD; STORE4
  LOCAL l_i; LOAD4; CONST frame_count; LTI play_frame
  CONST report; CONST read_clock; CALL; LOCAL l_start; LOAD4; SUB; STORE4

  CONST file_name; ARG 8; LOCAL l_file; ARG 12; CONST 1; ARG 16; CONST -11; CALL; POP
  CONST report; ARG 8; CONST 200; ARG 12; LOCAL l_file; LOAD4; ARG 16; CONST -13; CALL; POP
  LOCAL l_file; LOAD4; ARG 8; CONST -14; CALL; LEAVE 36
