// `npm start`.

// npm runs scripts in the package's folder, but a path among the arguments is meant from the user's.
if (process.env.INIT_CWD) process.chdir(process.env.INIT_CWD);

// A signal sent to npm alone ends the shell between us and never arrives, which would leave the server running.
const parent = process.ppid;
setInterval(() => process.ppid !== parent && process.kill(process.pid), 1000).unref();

await import("../../bin/gaitbench.js");
