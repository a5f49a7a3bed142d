// The build makes this file into a string, so that the worker needs nothing of a user's bundler or server.
import { inverse3 } from "./inverse3.ts";
import { serveForce } from "./loop.ts";

serveForce(inverse3);
