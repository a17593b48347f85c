/** What container images have in common, and what shows one to serve HTTP. */

export const DEFAULT_SHELL = ["/bin/sh", "-c"];
export const DEFAULT_PATH = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin";

/** The files that show which folder of the project a folder of the image is. */
export const FOLDER_MARKS = ["package.json", "pyproject.toml"];

/** Stages that are built to be run, though they are not the last. */
export const RELEASED_STAGE = /^(?!.*(?:build|base|deps|dev|test)).*(?:stdio|mcp|prod|release|runtime)/;

/** Dockerfiles for working on the server, by their path. */
export const DEVELOPMENT_IMAGE = /(?:^|\/)\.devcontainer\/|(?:^|[^a-z])(?:dev|debug|ci|e2e|gitpod)(?![a-z])[^/]*$/i;

/** A variable that switches HTTP on, if its value is a yes. */
export const HTTP_SWITCH =
  /^(?!.*(?:disable|no_|allow|insecure))(?:\w+_)?(?:http|sse)(?:_(?:mode|enabled|server|transport))?$/i;

/** Sources and builds, and text in one that can serve HTTP too. */
export const PROGRAM_FILE = /\.(?:[cm]?[jt]s|py|java|gradle|kts?|rs|go|cs)$|pom\.xml$/;
export const HTTP_CODE =
  /Streamable_?HTTP(?!_?Client)|S[Ss][Ee]ServerTransport|\.listen\(|\b(?:Bun|Deno)\.serve\(|["'](?:sse|http|streamable-http|httpStream)["']|\buvicorn\b|web(?:mvc|flux)|mcp-server-(?:sse|http)|SseServer|WithHttpTransport|ListenAndServe|axum::serve|embeddedServer/i;

/** What a jar that is the application is called, once it is copied or fetched. */
export const APPLICATION_JAR = /app|mcp|server|service|run/i;
