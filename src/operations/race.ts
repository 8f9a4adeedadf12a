export {}; // UNBUILT
