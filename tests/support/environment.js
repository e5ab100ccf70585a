// Emscripten gives a program none of Node's environment.
/* global Module, ENV */
Module.preRun = () => Object.assign(ENV, process.env);
