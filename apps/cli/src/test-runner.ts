// The process that `countersign test` starts. node:test runs the tests as they are declared.
import { importFile } from '@app/config';

for (const file of process.argv.slice(2)) await importFile(file);
